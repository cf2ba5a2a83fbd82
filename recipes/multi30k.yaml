# yaml-language-server: $schema=recipe.schema.json
#
# English to German on Multi30k (Elliott et al. 2016; github.com/multi30k/dataset; non-commercial research).
# Put the files in multi30k/ beside this recipe. train holds the first 2,000 pairs of task 1, and mono the
# independently written captions of task 2.
languages: [en, de]
data:
  monolingual: { en: multi30k/mono.en.gz, de: multi30k/mono.de.gz }
  parallel: { en: multi30k/train.en, de: multi30k/train.de }
  valid: { en: multi30k/val.en.gz, de: multi30k/val.de.gz }
  test: { en: multi30k/test2016.en.gz, de: multi30k/test2016.de.gz }
lowercase: true
compare:
  baseline: { pretrain: { objective: none } }
