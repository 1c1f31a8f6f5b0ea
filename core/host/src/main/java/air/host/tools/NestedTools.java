package air.host.tools;

import air.spi.JsonBinding;
import air.spi.tools.Mandate;
import air.spi.tools.ToolResult;
import air.spi.tools.Tools;

/** Calls that one handler makes to tools. */
record NestedTools(ToolRunner runner, Call caller, JsonBinding json) implements Tools {

    @Override
    public boolean exists(String name) {
        return runner.services().catalog().findTool(name).isPresent();
    }

    @Override
    public ToolResult call(String name, Object input) {
        return runner.call(caller, name, json.write(input));
    }

    @Override
    public <O> O call(String name, Object input, Class<O> output) {
        return json.read(call(name, input).orElseThrow(), output);
    }

    @Override
    public Tools under(Mandate mandate) {
        return new NestedTools(runner, caller.under(mandate), json);
    }
}
