package air.acp;

import air.acp.rpc.Connection;
import air.acp.rpc.Params;
import air.acp.rpc.RpcError;
import air.acp.updates.Update;
import air.agent.api.Prompt;
import air.spi.CommandRequest;
import air.spi.Fork;
import air.spi.approvals.Approval;
import air.spi.terminal.FrontEnd;
import air.spi.tools.Cancellation;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The agent's side of the protocol: its methods, and the way of the host's questions to the editor. */
final class Server implements Connection.Peer, FrontEnd {
    private static final int PROTOCOL_VERSION = 1;

    private final CommandRequest<Options> request;
    private final Connection editor;
    private final Map<String, Conversation> conversations = new ConcurrentHashMap<>();
    private volatile boolean showsNotices;

    record Options(@Nullable String model) {}

    record Opened(@Nullable String sessionId, Mode.State modes) {}

    record Done() {}

    Server(CommandRequest<Options> request) {
        this.request = request;
        this.editor = new Connection(request.json(), request.terminal().takeOver(this));
    }

    boolean serve() throws InterruptedException {
        try {
            editor.serve(request.terminal().input(), this);
            return true;
        } finally {
            conversations.values().forEach(Conversation::abandon);
            conversations.values().forEach(Conversation::close);
        }
    }

    @Override
    public void request(String method, Params params, Connection.Reply reply) {
        switch (method) {
            case "initialize" -> reply.with(initialize(params));
            case "authenticate" -> reply.with(new Done());
            case "session/new" -> {
                Conversation opened = open(forkFor(params).inNewSession("In an editor"));
                reply.with(new Opened(opened.id(), opened.modes()));
            }
            case "session/load" -> load(params, reply);
            case "session/list" -> reply.with(list(params));
            case "session/set_mode" -> {
                conversationOf(params).setMode(Mode.from(params.at("modeId")));
                reply.with(new Done());
            }
            case "session/prompt" -> {
                Conversation conversation = conversationOf(params);
                Prompt prompt = Prompts.read(params.at("prompt"), request.projectRoot());
                conversation.prompt(prompt.withModel(request.input().model()), reply);
            }
            default -> throw new RpcError(RpcError.Code.METHOD_NOT_FOUND, "there is no method " + method);
        }
    }

    @Override
    public void notification(String method, Params params) {
        if (method.equals("session/cancel")) {
            conversationOf(params).cancel();
        }
    }

    @Override
    public boolean canAsk() {
        return true;
    }

    @Override
    public Optional<Approval.Answer> ask(Approval approval, Cancellation withdrawn) {
        return Optional.ofNullable(conversations.get(approval.sessionId()))
                .flatMap(conversation -> conversation.ask(approval, withdrawn));
    }

    /** Editors keep standard error in their log. */
    @Override
    public void notice(String message) {
        request.terminal().warn(message);
        if (showsNotices) {
            conversations.values().stream()
                    .filter(Conversation::isWorking)
                    .forEach(conversation -> conversation.send(Update.warning(message)));
        }
    }

    /** An editor that wants another version is told ours, and decides for itself. */
    private JsonNode initialize(Params params) {
        if (!params.at("protocolVersion").json().isIntegralNumber()) {
            throw params.at("protocolVersion").invalid("must be an integer");
        }
        showsNotices = params.json().at("/clientCapabilities/session/notices").isObject();
        ObjectNode result = JsonNodeFactory.instance.objectNode().put("protocolVersion", PROTOCOL_VERSION);
        result.putObject("agentInfo")
                .put("name", "air")
                .put("title", "Air")
                .put("version", request.capability().version());
        result.putArray("authMethods");
        ObjectNode capabilities = result.putObject("agentCapabilities").put("loadSession", true);
        capabilities.putObject("promptCapabilities").put("image", true).put("embeddedContext", true);
        capabilities.putObject("mcpCapabilities").put("http", true);
        capabilities.putObject("sessionCapabilities").putObject("list");
        return result;
    }

    private void load(Params params, Connection.Reply reply) {
        String id = params.at("sessionId").text();
        Fork fork = forkFor(params);
        if (!SessionList.has(request, id)) {
            throw new RpcError(RpcError.Code.RESOURCE_NOT_FOUND, "there is no session " + id + " in this project");
        }
        // One that is at work here goes on as it is, and its question is still with the editor.
        Optional<Conversation> working =
                Optional.ofNullable(conversations.get(id)).filter(Conversation::isWorking);
        Conversation conversation = working.orElseGet(() -> open(fork.inSession(id)));
        conversation.restoreMode();
        conversation.replay();
        reply.with(new Opened(null, conversation.modes()));
        if (working.isEmpty()) {
            conversation.offerPending();
        }
    }

    private SessionList list(Params params) {
        Optional<Params> folder = params.at("cwd").ifGiven();
        return folder.filter(named -> !isInProject(named)).isPresent()
                ? SessionList.EMPTY
                : SessionList.of(
                        request,
                        folder.map(Params::text).orElse(request.projectRoot().toString()),
                        params.at("cursor").ifGiven().map(Params::text).orElse(null));
    }

    private Conversation open(Fork fork) {
        var conversation = new Conversation(editor, fork);
        Optional.ofNullable(conversations.put(conversation.id(), conversation)).ifPresent(Conversation::close);
        return conversation;
    }

    private Fork forkFor(Params params) {
        Params folder = params.at("cwd");
        if (!isInProject(folder)) {
            throw folder.invalid("is not in the project %s; start the agent in that folder, or as `air -C %s acp`"
                    .formatted(request.projectRoot(), folder.text()));
        }
        return McpServers.forkWith(params.at("mcpServers"), request);
    }

    private boolean isInProject(Params folder) {
        try {
            return Path.of(folder.text()).toRealPath().startsWith(request.projectRoot());
        } catch (IOException | InvalidPathException e) {
            return false;
        }
    }

    private Conversation conversationOf(Params params) {
        String id = params.at("sessionId").text();
        return Optional.ofNullable(conversations.get(id))
                .orElseThrow(() -> new RpcError(
                        RpcError.Code.RESOURCE_NOT_FOUND, "the session " + id + " is not open; load it first"));
    }
}
