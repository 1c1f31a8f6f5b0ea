id: agent
version: 0.1.0
spi: "1.0"
description: A coding agent.
namespaces: []
depends_on: {engine: ">=0.1.0"}
