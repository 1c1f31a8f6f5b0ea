id: cpp
version: 0.1.0
spi: "1.0"
description: Configures, builds, tests and analyses C++ projects.
entry: air.cpp.CppPlugin
config_schema: [schemas/options.json, schemas/settings.json]

programs:
  - name: cmake
    check: [cmake, --version]
    version: ">=3.20"
    risk: toolchain
    except: [-E, -P*, --install, install*, uninstall, --target=*install*]
    install: {apt: cmake, dnf: cmake, pacman: cmake, apk: cmake, brew: cmake}
  - name: ctest
    check: [ctest, --version]
    version: ">=3.20"
    risk: toolchain
    except: [-S*, --script*, -D*, --dashboard*, -T*, --build-and-test]
    install: {apt: cmake, dnf: cmake, pacman: cmake, apk: cmake, brew: cmake}
  - name: c++
    check: [c++, --version]
    risk: toolchain
    aliases: [cc, g++, g++-*, gcc, "gcc-??", clang++, clang++-*, clang, "clang-??"]
    install: {apt: g++, dnf: gcc-c++, pacman: gcc, apk: g++, brew: gcc}
  - name: ninja
    check: [ninja, --version]
    optional: true
    risk: toolchain
    except: [install*, uninstall]
    install: {apt: ninja-build, dnf: ninja-build, pacman: ninja, apk: samurai, brew: ninja}
  - name: make
    check: [make, --version]
    optional: true
    risk: toolchain
    except: [install*, uninstall, --eval*, -E*, "-", -f-]
    install: {apt: make, dnf: make, pacman: make, apk: make, brew: make}
  - name: cppcheck
    check: [cppcheck, --version]
    optional: true
    risk: toolchain
    install: {apt: cppcheck, dnf: cppcheck, pacman: cppcheck, apk: cppcheck, brew: cppcheck}
  - name: clang-tidy
    check: [clang-tidy, --version]
    optional: true
    risk: toolchain
    except: [-fix*, --fix*, -load*, --load*]
    install: {apt: clang-tidy, dnf: clang-tools-extra, pacman: clang, apk: clang-extra-tools, brew: llvm}
  - name: gdb
    check: [gdb, --version]
    optional: true
    risk: toolchain
    except: ["*"] # It can run any program, so only the tools below may use it unasked.
    install: {apt: gdb, dnf: gdb, pacman: gdb, apk: gdb, brew: gdb}

events:
  - {type: cpp.configure.completed, persistence: durable, schema: schemas/cpp.configure.completed.json}
  - {type: cpp.build.completed, persistence: durable, schema: schemas/cpp.build.completed.json}
  - {type: cpp.test.completed, persistence: durable, schema: schemas/cpp.test.completed.json}
  - {type: cpp.analyze.completed, persistence: durable, schema: schemas/cpp.analyze.completed.json}
  - {type: cpp.debug.completed, persistence: durable, schema: schemas/cpp.debug.completed.json}
  - {type: cpp.fix.completed, persistence: durable, schema: schemas/cpp.fix.completed.json}

contributes:
  chains: [chains/cpp-fix.yaml, chains/cpp-review.yaml]

tools:
  - name: cpp.check
    description: Configures, builds, tests and analyses a CMake or Makefile project.
    input_schema: schemas/options.json
    output: verification
    permissions: {write_paths: [build_dir], execute: true}
  - name: cpp.configure
    description: Configures a CMake project.
    input_schema: schemas/options.json
    output: verification
    permissions: {write_paths: [build_dir], execute: true}
  - name: cpp.build
    description: Builds the project, and reports each compile and link error.
    input_schema: schemas/options.json
    output: verification
    permissions: {write_paths: [build_dir], execute: true}
  - name: cpp.test
    description: Runs the tests as they were last built.
    input_schema:
      - schemas/options.json
      - properties: {allow_no_tests: {description: Pass even if no test ran., type: boolean}}
    output: verification
    permissions: {write_paths: [build_dir], execute: true}
  - name: cpp.analyze
    description: Runs cppcheck or clang-tidy on the project's own sources.
    input_schema: schemas/options.json
    output: verification
    permissions: {write_paths: [build_dir], execute: true}
  - name: cpp.debug
    description: >-
      Runs one test, or a command, under gdb. Gives the signal, stack, arguments and locals of a crash, every thread's
      stack of a hang, and values at breakpoints.
    input_schema: schemas/debug.json
    output_schema: schemas/debugged.json
    shows: text
    permissions: {write_paths: [build_dir], execute: true}
  - name: cpp.parse
    description: Reads the diagnostics of a saved build, test or sanitizer log.
    input_schema: schemas/parse.json
    output_schema: schemas/parsed.json
    shows: diagnostics
    permissions: {read_paths: [path]}
  - name: cpp.changes
    description: Gives a change's diff with line numbers, and the findings of static analysis on its lines.
    for_models: false
    input_schema:
      type: object
      additionalProperties: false
      properties:
        ref: {type: string, minLength: 1}
        analysis: {type: boolean}
        options: {type: object, default: {}, description: The input of cpp.analyze.}
    shows: text
    permissions: {execute: true}
  - name: cpp.findings
    description: Records the report of a review, and each finding in it that names a line.
    for_models: false
    input_schema: {type: object, additionalProperties: false, required: [report], properties: {report: {type: string}}}
  - name: cpp.repair
    description: Links the evidence of a failed check to that of the checks which have passed since.
    for_models: false
    input_schema:
      type: object
      additionalProperties: false
      required: [before, after]
      properties:
        before: {type: string, description: The id of the evidence.}
        after: {type: array, items: {type: object, required: [status, evidence_refs]}, description: A run's verification.}

verifiers:
  - tool: cpp.check
    kind: test
    when_exists:
      - CMakeLists.txt
      # Projects in other languages have Makefiles too, and some have a little C.
      - ["{GNUm,m,M}akefile", "!{go.mod,Cargo.toml,pyproject.toml,setup.py,conf.py}", "{,*/,src/*/}*.{c,cc,cpp,cxx}"]
    options: [preset, build_dir, define, compiler, build_type, target, test, jobs, sanitize, timeout, test_timeout, analysis]
    build_options: [preset, define, compiler, build_type, sanitize]
    build_markers: [CMakeCache.txt]

command_groups:
  cpp: Configure, build, test, analyse and debug a C++ project.

commands:
  - name: cpp check
    description: Configure, build, test and analyse a CMake or Makefile project.
    tool: cpp.check
    example: air cpp check --sanitize address,undefined
  - name: cpp configure
    description: Configure a CMake project.
    tool: cpp.configure
    example: air cpp configure --preset release
  - name: cpp build
    description: Build the project, and report each compile and link error.
    tool: cpp.build
    example: air cpp build --target ring_buffer
  - name: cpp test
    description: Run the tests as they were last built.
    tool: cpp.test
    example: air cpp test --test wraps
  - name: cpp analyze
    description: Run cppcheck or clang-tidy on the project's own sources.
    tool: cpp.analyze
    example: air cpp analyze --build-dir build
  - name: cpp debug
    description: Run one test, or a command, under gdb, and show its crash, its hang or its values at breakpoints.
    tool: cpp.debug
    arguments: [test]
    example: air cpp debug wraps_around
  - name: cpp parse
    description: Read the diagnostics of a saved build, test or sanitizer log.
    tool: cpp.parse
    arguments: [path]
    example: air cpp parse build.log
  - name: cpp fix
    description: Check the project, and have a model repair what fails.
    chain: cpp-fix
    input_schema:
      - schemas/options.json
      - properties: {allow_no_tests: {description: Complete even if the project has no tests., type: boolean}}
    paths: [build_dir]
    example: air cpp fix --sanitize address --model anthropic/NAME
  - name: cpp review
    description: Have a model review the uncommitted changes, or all since a branch.
    chain: cpp-review
    arguments: [ref]
    paths: [build_dir]
    example: air cpp review main --model anthropic/NAME
    input_schema:
      type: object
      additionalProperties: false
      properties:
        ref: {type: string, minLength: 1, description: The branch or commit that the work started from.}
        preset: {type: string, title: name, description: Analyse with this CMake preset.}
        build_dir: {type: string, title: dir, description: Analyse with this build folder.}
        analysis: {type: boolean, description: Run static analysis first; on by default.}
