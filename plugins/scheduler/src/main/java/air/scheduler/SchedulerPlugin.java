package air.scheduler;

import air.agent.api.TaskRunner;
import air.engine.api.StepTool;
import air.scheduler.commands.EditCommands;
import air.scheduler.commands.FrontEndTasks;
import air.scheduler.commands.MineCommand;
import air.scheduler.commands.RunCommands;
import air.scheduler.commands.TaskViews;
import air.scheduler.mining.Triggers;
import air.scheduler.planning.Dispatch;
import air.scheduler.planning.PlanningTools;
import air.scheduler.workers.BlockTool;
import air.scheduler.workers.Worker;
import air.spi.AirPlugin;
import air.spi.Bindings;
import com.fasterxml.jackson.databind.JsonNode;

/** The scheduler, its workers, and the tools by which the main agent gives them work. */
public final class SchedulerPlugin extends AirPlugin {

    @Override
    public void bind(Bindings bindings) {
        bindings.command("task add", EditCommands.Source.class, EditCommands::add);
        bindings.command("task cancel", EditCommands.Named.class, EditCommands::cancel);
        bindings.command("task retry", EditCommands.Retry.class, EditCommands::retry);
        bindings.command("task complete", EditCommands.Named.class, EditCommands::complete);
        bindings.command("task remove", EditCommands.Named.class, EditCommands::remove);
        bindings.command("task list", TaskViews.Selection.class, TaskViews::list);
        bindings.command("task show", EditCommands.Named.class, TaskViews::show);
        bindings.command("task run", RunCommands.Choice.class, RunCommands::run);
        bindings.command("task resume", RunCommands.Verdict.class, RunCommands::resume);
        bindings.command("task mine", RunCommands.Choice.class, MineCommand::run);
        bindings.command(Worker.COMMAND, JsonNode.class, Worker::serve);

        bindings.tool("task.create", PlanningTools.Tasks.class, PlanningTools::create);
        bindings.tool("task.block", BlockTool.Input.class, BlockTool::run);
        bindings.tool("requirement.change", PlanningTools.Change.class, PlanningTools::change);
        bindings.tool("architecture.plan", PlanningTools.Plan.class, PlanningTools::plan);
        bindings.tool("architecture.impact", PlanningTools.Impact.class, PlanningTools::assess);
        bindings.extension(StepTool.class, "task.dispatch", Dispatch::new);
        bindings.extension(TaskRunner.class, "scheduler", FrontEndTasks::new);
        bindings.subscription("mining", request -> new Triggers(request).accept(request.batch(), request.isLast()));
    }
}
