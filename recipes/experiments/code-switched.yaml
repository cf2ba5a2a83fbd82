# yaml-language-server: $schema=../recipe.schema.json
#
# Sources that are partly in the target language: the CSP paper's table 4.
languages: [en, de]
data:
  monolingual: { en: multi30k/mono.en.gz, de: multi30k/mono.de.gz }
  parallel: { en: multi30k/train.en, de: multi30k/train.de }
  valid: { en: multi30k/val.en.gz, de: multi30k/val.de.gz }
  test: { en: multi30k/test2016.en.gz, de: multi30k/test2016.de.gz }
lowercase: true
lexicon: { source: induced } # the paper's
codeSwitched: { a: true, b: true }
textVersion: 1
pretrain: { optimizer: adam }
finetune: { optimizer: adam }
compare:
  baseline: { pretrain: { objective: none } }
  multilingual: { pretrain: { objective: none }, directions: both }
  mass: { pretrain: { objective: mass } }
