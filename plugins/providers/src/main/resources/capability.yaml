id: providers
version: 0.1.0
spi: "1.0"
description: Speaks to models.
depends_on: {engine: ">=0.1.0"}
