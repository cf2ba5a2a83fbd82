# yaml-language-server: $schema=recipe.schema.json
#
# The text of pidgin.yaml, with a public parent that knows English: T5 (Raffel et al. 2020).
languages: [pcm, en]
parent: google-t5/t5-small
data:
  monolingual: { pcm: pidgin-english/mono.pcm.gz, en: pidgin-english/mono.en.gz }
  parallel: { pcm: pidgin-english/train.pcm.gz, en: pidgin-english/train.en.gz }
  valid: { pcm: pidgin-english/val.pcm.gz, en: pidgin-english/val.en.gz }
  test: { pcm: pidgin-english/test.pcm.gz, en: pidgin-english/test.en.gz }
pretrain: { objective: none }
