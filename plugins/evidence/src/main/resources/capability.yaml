id: evidence
version: 0.1.0
spi: "1.0"
description: Gathers evidence from windows and from the network.
entry: air.evidence.EvidencePlugin

config_schema:
  type: object
  additionalProperties: false
  properties:
    secrets:
      description: What a header of network.request may name as {{secret:NAME}}.
      type: object
      needs_trust: true
      propertyNames: {pattern: "^[A-Za-z0-9_-]+$"}
      additionalProperties:
        type: object
        additionalProperties: false
        required: [from_variable, origin]
        properties:
          from_variable: {type: string, minLength: 1, description: The environment variable that holds it.}
          origin:
            description: The only scheme, host and port that it is sent to.
            type: string
            pattern: "^https?://[^/?#@ ]+/?$"
secret_settings: [from_variable]

programs:
  - name: Xvfb
    optional: true
    risk: toolchain
    except: ["*"] # Its options can open a display to the network, so only gui.screenshot may start it unasked.
    install: {apt: xvfb, dnf: xorg-x11-server-Xvfb, pacman: xorg-server-xvfb, apk: xvfb}
  - name: tcpdump
    check: [tcpdump, --version]
    optional: true
    install: {apt: tcpdump, dnf: tcpdump, pacman: tcpdump, apk: tcpdump, brew: tcpdump}

tools:
  - name: gui.screenshot
    description: Runs a program on a private X display, shows what it drew, and stops it.
    input_schema:
      type: object
      additionalProperties: false
      required: [command]
      properties:
        command: {type: string, minLength: 1, description: The shell line.}
        cwd: {type: string, default: ., description: The folder to run in.}
        width: {type: integer, minimum: 16, maximum: 3840, default: 1280, description: Of the screen.}
        height: {type: integer, minimum: 16, maximum: 2160, default: 800, description: Of the screen.}
        delay: {type: number, title: seconds, minimum: 0, maximum: 600, description: "Wait this many seconds, not until the picture settles."}
        timeout: {type: number, title: seconds, minimum: 0.001, maximum: 600, default: 15, description: The most seconds to wait for it to settle.}
    output_schema:
      type: object
      required: [status, text]
      properties:
        status: {enum: [drawn, changing, blank, exited]}
        image_artifact_id: {type: string, description: Absent if nothing was drawn.}
        image_path: {type: string}
        exit_code: {type: integer}
        evidence_id: {type: string}
        text: {type: string}
    shows: text
    permissions: {execute: true}
  - name: network.request
    description: >-
      Makes one HTTP request, and follows no redirect. Secrets in the result are masked. A header may hold
      {{secret:NAME}}, which the user has configured.
    input_schema: schemas/request.json
    output_schema:
      type: object
      required: [status, headers, body, body_bytes, truncated, duration_ms, artifact_id, evidence_id]
      properties:
        status: {type: integer}
        headers: {type: object, additionalProperties: {type: array, items: {type: string}}}
        body: {type: string}
        body_bytes: {type: integer}
        truncated: {type: boolean, description: Whether body has less than the server sent.}
        note: {type: string, description: Why.}
        first_byte_ms: {type: integer}
        duration_ms: {type: integer}
        artifact_id: {type: string}
        evidence_id: {type: string}
    permissions: {network: true}
  - name: network.capture
    description: Captures packets with tcpdump while a command runs. Gives a pcap and a summary, neither masked.
    input_schema:
      type: object
      additionalProperties: false
      required: [filter, command]
      properties:
        filter: {type: string, pattern: "^[^\\x00]*[^\\x00\\s][^\\x00]*$", description: "A pcap filter, such as tcp port 8080."}
        command: {type: string, minLength: 1, description: The shell line.}
        cwd: {type: string, default: ., description: The folder to run in.}
        interface: {type: string, pattern: "^[A-Za-z][A-Za-z0-9_.:@-]*$", description: By default loopback.}
        timeout: {type: number, title: seconds, minimum: 0.001, maximum: 3600, default: 60, description: The command's limit in seconds.}
        max_bytes: {type: integer, minimum: 1024, maximum: 268435456, default: 16777216, description: The pcap's largest size.}
    output_schema:
      type: object
      required: [packets, bytes, dropped, truncated, conversations, exit_code, timed_out, pcap_artifact_id, text]
      properties:
        packets: {type: integer}
        bytes: {type: integer}
        dropped: {type: integer, description: Packets that the kernel had no room for.}
        truncated: {type: boolean, description: Whether the capture ended at max_bytes.}
        conversations:
          type: array
          items:
            type: object
            properties: {from: {type: string}, to: {type: string}, packets: {type: integer}}
        exit_code: {type: integer}
        timed_out: {type: boolean}
        pcap_artifact_id: {type: string}
        listing_artifact_id: {type: string}
        output_artifact_id: {type: string}
        evidence_id: {type: string}
        text: {type: string}
    shows: text
    permissions: {execute: true}

command_groups:
  evidence: Gather evidence from windows and from the network.

commands:
  - name: evidence screenshot
    description: Run a program on a private X display, and keep a picture of what it drew.
    tool: gui.screenshot
    arguments: [command]
    example: air evidence screenshot build/viewer
  - name: evidence request
    description: Make one HTTP request, and keep the exchange with its secrets masked.
    input_schema: schemas/request.json
    arguments: [url]
    example: air evidence request http://localhost:8080/health
  - name: evidence capture
    description: Capture packets with tcpdump while a command runs. Nothing in them is masked.
    tool: network.capture
    arguments: [command]
    example: air evidence capture --filter "tcp port 8080" build/client
