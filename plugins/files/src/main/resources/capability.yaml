id: files
version: 0.1.0
spi: "1.0"
description: Reads, searches, edits and restores files.
