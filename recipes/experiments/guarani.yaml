# yaml-language-server: $schema=../recipe.schema.json
#
# Spanish to Guarani, from AmericasNLP 2021 (Chiruzzo et al. 2020). Its development set is our test set.
languages: [es, gn]
data:
  parallel: { es: spanish-guarani/train.es.gz, gn: spanish-guarani/train.gn.gz }
  test: { es: spanish-guarani/dev.es.gz, gn: spanish-guarani/dev.gn.gz }
textVersion: 1
pretrain: { optimizer: adam }
finetune: { optimizer: adam }
compare:
  baseline: { pretrain: { objective: none } }
