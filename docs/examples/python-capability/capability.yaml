# Makes `air check` run a Python project's tests. Install it with `air plugin install` and this folder.
id: python
version: 1.0.0
spi: "1.0"
description: Checks Python projects with pytest.

programs:
  - name: pytest
    check: [pytest, --version]
    version: ">=6"
    risk: toolchain
    install: {apt: python3-pytest, dnf: python3-pytest, pacman: python-pytest, apk: py3-pytest, brew: pytest}

config_schema:
  type: object
  additionalProperties: false
  properties:
    pytest:
      description: The command that starts pytest, such as [.venv/bin/python, -m, pytest] or [uv, run, pytest].
      type: array
      minItems: 1
      items: {type: string}
      default: [pytest]

tools:
  - name: python.test
    description: Runs the project's tests with pytest.
    input_schema:
      type: object
      additionalProperties: false
      properties:
        keyword: {type: string, title: EXPRESSION, description: Run only the Python tests whose names match.}
    command:
      - "{{capability_dir}}/pytest.sh"
      - "{{config.pytest}}"
      - "--junitxml={{junit_file}}"
      - "-k={{keyword}}"
      - --tb=short
      - --quiet

verifiers:
  - tool: python.test
    kind: test
    when_exists: [pytest.ini, conftest.py, "test_*.py", "{test,tests}/**/test_*.py", "{test,tests}/**/*_test.py"]
    options: [keyword]

commands:
  - name: python test
    tool: python.test
    example: air python test --keyword parser
