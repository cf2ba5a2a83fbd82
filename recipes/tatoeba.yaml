# yaml-language-server: $schema=recipe.schema.json
#
# English to German from Tatoeba's sentences (tatoeba.org contributors, CC BY 2.0). In this folder:
#
#   curl -O https://www.manythings.org/anki/deu-eng.zip && unzip deu-eng.zip deu.txt
#   mkdir tatoeba && shuf deu.txt > tatoeba/all.tsv && cd tatoeba
#   head -n 6000 all.tsv | cut -f 1 > pairs.en
#   head -n 6000 all.tsv | cut -f 2 > pairs.de
#   tail -n +6001 all.tsv | awk -F '\t' 'NR % 2 { print $1 > "mono.en"; next } { print $2 > "mono.de" }'
#
# That keeps 6,000 pairs, of which 600 are held out for validation, and one side of each other pair.
languages: [en, de]
data:
  monolingual: { en: tatoeba/mono.en, de: tatoeba/mono.de }
  parallel: { en: tatoeba/pairs.en, de: tatoeba/pairs.de }
compare:
  baseline: { pretrain: { objective: none } }
