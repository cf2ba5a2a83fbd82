# yaml-language-server: $schema=../recipe.schema.json
#
# Where the lexicon comes from. The default merges the induced and the aligned one.
# The dictionary is MUSE's (Conneau et al. 2017).
languages: [en, de]
data:
  monolingual: { en: multi30k/mono.en.gz, de: multi30k/mono.de.gz }
  parallel: { en: multi30k/train.en, de: multi30k/train.de }
  valid: { en: multi30k/val.en.gz, de: multi30k/val.de.gz }
  test: { en: multi30k/test2016.en.gz, de: multi30k/test2016.de.gz }
lowercase: true
textVersion: 1
pretrain: { optimizer: adam }
finetune: { optimizer: adam }
compare:
  induced: { lexicon: { source: induced } }
  dictionary: { lexicon: { source: dictionary, file: dictionaries/muse.en-de.tsv.gz } }
  aligned: { lexicon: { source: aligned } }
  all-three: { lexicon: { source: [induced, dictionary, aligned], file: dictionaries/muse.en-de.tsv.gz } }
