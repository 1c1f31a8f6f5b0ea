id: cpp
version: 0.1.0
spi: "1.0"
description: Configures, builds, tests and analyses C++ projects.
