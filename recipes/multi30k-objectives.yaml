# yaml-language-server: $schema=recipe.schema.json
#
# CSP beside ALM, MASS and no pre-training, at equal budgets. The files are those of multi30k.yaml.
languages: [en, de]
data:
  monolingual: { en: multi30k/mono.en.gz, de: multi30k/mono.de.gz }
  parallel: { en: multi30k/train.en, de: multi30k/train.de }
  valid: { en: multi30k/val.en.gz, de: multi30k/val.de.gz }
  test: { en: multi30k/test2016.en.gz, de: multi30k/test2016.de.gz }
lowercase: true
compare:
  baseline: { pretrain: { objective: none } }
  mass: { pretrain: { objective: mass } }
  alm: { pretrain: { objective: alm } }
