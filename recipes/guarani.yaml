# yaml-language-server: $schema=recipe.schema.json
#
# Spanish to Guarani, from AmericasNLP 2021 (Chiruzzo et al. 2020). Its development set is our test set. The monolingual
# text is from Helsinki-NLP's entry to the 2023 task.
languages: [es, gn]
data:
  monolingual: { es: spanish-guarani/mono.es.gz, gn: spanish-guarani/mono.gn.gz }
  parallel: { es: spanish-guarani/train.es.gz, gn: spanish-guarani/train.gn.gz }
  test: { es: spanish-guarani/dev.es.gz, gn: spanish-guarani/dev.gn.gz }
