# yaml-language-server: $schema=../recipe.schema.json
#
# Every objective, at equal budgets.
languages: [en, de]
data:
  monolingual: { en: multi30k/mono.en.gz, de: multi30k/mono.de.gz }
  parallel: { en: multi30k/train.en, de: multi30k/train.de }
  valid: { en: multi30k/val.en.gz, de: multi30k/val.de.gz }
  test: { en: multi30k/test2016.en.gz, de: multi30k/test2016.de.gz }
lowercase: true
lexicon: { source: induced } # the paper's
textVersion: 1
pretrain: { optimizer: adam }
finetune: { optimizer: adam }
compare:
  baseline: { pretrain: { objective: none } }
  mlm: { pretrain: { objective: mlm } }
  tlm: { pretrain: { objective: tlm } }
  alm: { pretrain: { objective: alm } }
  mass: { pretrain: { objective: mass } }
  csp-span: { pretrain: { variant: span } }
  csp-and-alm: { pretrain: { objective: [csp, alm] } }
