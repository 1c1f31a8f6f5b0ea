id: cpp
version: 0.1.0
spi: "1.0"
description: Configures, builds, tests and analyses C++ projects.
entry: air.cpp.CppPlugin
config_schema: schemas/options.json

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
    except: [install*, uninstall, --eval*, -E*]
    install: {apt: make, dnf: make, pacman: make, apk: make, brew: make}
  - name: cppcheck
    check: [cppcheck, --version]
    optional: true
    risk: toolchain
    install: {apt: cppcheck, dnf: cppcheck, pacman: cppcheck, apk: cppcheck, brew: cppcheck}

events:
  - {type: cpp.configure.completed, persistence: durable, schema: schemas/cpp.configure.completed.json}
  - {type: cpp.build.completed, persistence: durable, schema: schemas/cpp.build.completed.json}
  - {type: cpp.test.completed, persistence: durable, schema: schemas/cpp.test.completed.json}
  - {type: cpp.analyze.completed, persistence: durable, schema: schemas/cpp.analyze.completed.json}

tools:
  - name: cpp.check
    description: Configures, builds, tests and analyses a CMake project.
    input_schema: schemas/options.json
    output: verification
    permissions: {write_paths: [build_dir], execute: true}
  - name: cpp.configure
    description: Configures a CMake project.
    input_schema: schemas/options.json
    output: verification
    permissions: {write_paths: [build_dir], execute: true}
  - name: cpp.build
    description: Builds a CMake project, and reports each compile and link error.
    input_schema: schemas/options.json
    output: verification
    permissions: {write_paths: [build_dir], execute: true}
  - name: cpp.test
    description: Runs the tests with CTest, as they were last built.
    input_schema: schemas/test-options.json
    output: verification
    permissions: {write_paths: [build_dir], execute: true}
  - name: cpp.analyze
    description: Runs cppcheck on the project's own sources.
    input_schema: schemas/options.json
    output: verification
    permissions: {write_paths: [build_dir], execute: true}

verifiers:
  - tool: cpp.check
    kind: test
    when_exists: [CMakeLists.txt]
    options: [preset, build_dir, target, test, jobs, sanitize, timeout, analysis]
    build_markers: [CMakeCache.txt]

commands:
  - {name: cpp check, tool: cpp.check, example: "air cpp check --sanitize address,undefined"}
  - {name: cpp configure, tool: cpp.configure, example: "air cpp configure --preset release"}
  - {name: cpp build, tool: cpp.build, example: "air cpp build --target ring_buffer"}
  - {name: cpp test, tool: cpp.test, example: "air cpp test --test wraps"}
  - {name: cpp analyze, tool: cpp.analyze, example: "air cpp analyze --build-dir build"}
