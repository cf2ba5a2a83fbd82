# yaml-language-server: $schema=../recipe.schema.json
#
# Chinese to English from raw text: Tatoeba's pairs (tatoeba.org contributors, CC BY 2.0) in tatoeba-en-zh/, and
# Flickr8k-CN's independently written captions (Li et al. 2016) in flickr8k-zh-en/.
languages: [zh, en]
data:
  monolingual: { zh: flickr8k-zh-en/mono.zh.gz, en: flickr8k-zh-en/mono.en.gz }
  parallel: { zh: tatoeba-en-zh/train.zh.gz, en: tatoeba-en-zh/train.en.gz }
  valid: { zh: tatoeba-en-zh/val.zh.gz, en: tatoeba-en-zh/val.en.gz }
  test: { zh: tatoeba-en-zh/test.zh.gz, en: tatoeba-en-zh/test.en.gz }
lowercase: true
textVersion: 1
pretrain: { optimizer: adam }
finetune: { optimizer: adam }
compare:
  baseline: { pretrain: { objective: none } }
