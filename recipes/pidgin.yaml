# yaml-language-server: $schema=recipe.schema.json
#
# Nigerian Pidgin to English. The pairs are MAFAND-MT's (Adelani et al. 2022), and the monolingual text is news from
# MasakhaNEWS (Adelani et al. 2023) and WMT's test sets.
languages: [pcm, en]
data:
  monolingual: { pcm: pidgin-english/mono.pcm.gz, en: pidgin-english/mono.en.gz }
  parallel: { pcm: pidgin-english/train.pcm.gz, en: pidgin-english/train.en.gz }
  valid: { pcm: pidgin-english/val.pcm.gz, en: pidgin-english/val.en.gz }
  test: { pcm: pidgin-english/test.pcm.gz, en: pidgin-english/test.en.gz }
