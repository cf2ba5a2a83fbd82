version: v2
modules:
  - path: protos
lint:
  use: [STANDARD]
breaking:
  use: [FILE]
