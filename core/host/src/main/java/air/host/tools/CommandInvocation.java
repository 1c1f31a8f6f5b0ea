package air.host.tools;

import air.host.artifacts.FindingsRecorder;
import air.host.commands.CommandCall;
import air.host.commands.CommandTool;
import air.host.manifests.Manifest;
import air.host.manifests.ToolDeclaration;
import air.host.processes.ProcessService;
import air.spi.JsonBinding;
import air.spi.tools.Effects;
import com.fasterxml.jackson.databind.JsonNode;

/** One call of a tool that a program serves. It needs none of a plugin's code. */
record CommandInvocation(CommandCall command, ProcessService processes, JsonBinding json) implements Invocation {

    @Override
    public Manifest manifest() {
        return command.manifest();
    }

    @Override
    public ToolDeclaration tool() {
        return command.tool();
    }

    @Override
    public JsonNode input() {
        return command.input();
    }

    @Override
    public Effects prepare(Call caller) {
        return Inputs.effects(tool().permissions(), input(), command.launches());
    }

    @Override
    public JsonNode run(Call call, Effects permitted) {
        return new CommandTool(command, processes, new FindingsRecorder(call.producer(), json), call.workingRoot())
                .run(call.cancellation());
    }
}
