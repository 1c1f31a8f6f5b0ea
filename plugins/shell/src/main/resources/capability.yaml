id: shell
version: 0.1.0
spi: "1.0"
description: Runs shell commands.
