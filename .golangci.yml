version: "2"

run:
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - bidichk
    - errorlint
    - forbidigo
    - gocognit
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  settings:
    forbidigo:
      forbid:
        - pattern: ^time\.(Now|Since|Until|Sleep)$
          msg: the rules take the time as an argument
    gocognit:
      min-complexity: 30
    modernize:
      disable: [stringsbuilder] # += reads better where a loop is short
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling
    rules:
      - path: (^|/)(internal/(api|browser|cli|live|server|web|workqueue)|tools)/
        linters: [forbidigo]

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes:
        - github.com/drawhall/drawhall

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
