# What `macaronic demo` runs, on text that it takes from LibreOffice. The budgets are cut to fit ten minutes on two cores.
languages: [en, de]
data:
  monolingual: { en: mono.en, de: mono.de }
  parallel: { en: train.en, de: train.de }
  valid: { en: valid.en, de: valid.de }
  test: { en: test.en, de: test.de }
lowercase: true
