version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - gocritic
    - gosec
    - intrange
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    gosec:
      excludes:
        # Reading the files, and running the programs, that a user or a test names is the job.
        - G204
        - G304
        - G703
        # Indexes are kept in 32 bits to save memory; the size limits bound them.
        - G115
    misspell:
      locale: ""
    nolintlint:
      require-explanation: true
      require-specific: true
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
