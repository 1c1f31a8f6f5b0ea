id: providers
version: 0.1.0
spi: "1.0"
description: Speaks the Anthropic Messages API and OpenAI-compatible Chat Completions.
entry: air.providers.ProvidersPlugin
depends_on: {engine: ">=0.1.0"}
extensions:
  air.engine.api.ModelProvider: [anthropic, openai]
config_schema: schemas/settings.json
secret_settings: [api_key_variable]
