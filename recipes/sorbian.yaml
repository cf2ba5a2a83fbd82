# yaml-language-server: $schema=recipe.schema.json
#
# Upper Sorbian to German from 2,000 pairs, on text of the WMT20 and WMT22 very-low-resource tasks (Fraser 2020;
# Weller-Di Marco and Fraser 2022), which comes from the Witaj Sprachzentrum and the Sorbian Institute.
languages: [hsb, de]
data:
  monolingual: { hsb: sorbian-german/mono.hsb.gz, de: sorbian-german/mono.de.gz }
  parallel: { hsb: sorbian-german/train-2000.hsb.gz, de: sorbian-german/train-2000.de.gz }
  valid: { hsb: sorbian-german/val.hsb.gz, de: sorbian-german/val.de.gz }
  test: { hsb: sorbian-german/test.hsb.gz, de: sorbian-german/test.de.gz }
