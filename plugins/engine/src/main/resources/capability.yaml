id: engine
version: 0.1.0
spi: "1.0"
description: Runs chains of steps.
entry: air.engine.EnginePlugin
