# yaml-language-server: $schema=recipe.schema.json
#
# The text of sorbian.yaml, and 22,060 pairs of Czech and German from WMT's test sets and Tatoeba.
languages: [hsb, de]
data:
  monolingual: { hsb: sorbian-german/mono.hsb.gz, de: sorbian-german/mono.de.gz }
  parallel: { hsb: sorbian-german/train-2000.hsb.gz, de: sorbian-german/train-2000.de.gz }
  valid: { hsb: sorbian-german/val.hsb.gz, de: sorbian-german/val.de.gz }
  test: { hsb: sorbian-german/test.hsb.gz, de: sorbian-german/test.de.gz }
  related:
    - { languages: [cs, de], parallel: { cs: czech-german/train.cs.gz, de: czech-german/train.de.gz } }
