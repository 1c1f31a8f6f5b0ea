id: scan
version: 0.1.0
spi: "1.0"
description: Lists the whole tree of a project.
