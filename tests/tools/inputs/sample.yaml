name: café
defaults: &defaults
  retries: 3
  ratio: 0.5
jobs:
  - *defaults
  - text: |
      two
      lines
