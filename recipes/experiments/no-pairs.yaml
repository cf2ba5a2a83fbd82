# yaml-language-server: $schema=../recipe.schema.json
#
# Unsupervised translation: the CSP paper's table 1.
languages: [en, de]
data:
  monolingual: { en: multi30k/mono.en.gz, de: multi30k/mono.de.gz }
  valid: { en: multi30k/val.en.gz, de: multi30k/val.de.gz }
  test: { en: multi30k/test2016.en.gz, de: multi30k/test2016.de.gz }
lowercase: true
textVersion: 1
pretrain: { optimizer: adam }
finetune: { optimizer: adam }
compare:
  mass: { pretrain: { objective: mass } }
