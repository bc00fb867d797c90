# Builds the release files in dist/ and publishes nothing. .ci/release runs it and checks them.
# The Claude Desktop bundles need mcpb and node on PATH.
version: 2
project_name: zero-mcp

before:
  hooks:
    - bash .ci/packaging/notices .ci/packaging/THIRD_PARTY_NOTICES.txt

builds:
  - env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X zero-mcp/server/cli.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
    hooks:
      # A manifest can choose a binary by system but not by CPU, so each target has its own bundle.
      post:
        - >-
          bash .ci/packaging/bundle "{{ .Path }}" {{ .Os }} {{ .Version }}
          dist/{{ .ProjectName }}_{{ .Version }}_{{ .Os }}_{{ .Arch }}.mcpb

archives:
  - name_template: "{{ .ProjectName }}_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - README.md
      - README.pt-BR.md
      - CHANGELOG.md
      - docs/*.md
      - src: .ci/packaging/THIRD_PARTY_NOTICES.txt
        strip_parent: true

checksum:
  name_template: checksums.txt
  algorithm: sha256
  extra_files:
    - glob: dist/*.mcpb

snapshot:
  version_template: "{{ .Version }}-snapshot"

changelog:
  disable: true

release:
  disable: true
