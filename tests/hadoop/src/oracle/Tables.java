package oracle;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CSQueue;
import org.apache.hadoop.yarn.util.resource.ResourceUtils;

/** The CSV tables that Fairway writes too. Names in test scenarios hold no commas or quotes. */
final class Tables {
  static List<String> containers(Replay replay) {
    List<String> rows = new ArrayList<>(List.of("app,stage,node,memory_mb,vcores,gpus,start_ms,end_ms,outcome"));
    for (Task task : replay.tasks) {
      Scenario.App app = task.app.spec;
      rows.add(row(app.name(), task.stage == Task.MASTER ? "am" : app.stages().get(task.stage).name(),
          task.container.getNodeId().getHost(), amounts(task.container.getResource()),
          task.start, task.running() ? null : task.end, task.outcome));
    }
    return rows;
  }

  static List<String> apps(Replay replay) {
    List<String> rows = new ArrayList<>(List.of("app,queue,submit_ms,start_ms,end_ms,outcome"));
    for (AppMaster app : replay.apps) {
      rows.add(row(app.spec.name(), app.queue, app.submitted, app.start, app.end, app.outcome));
    }
    return rows;
  }

  static List<String> queues(Replay replay, Scenario scenario) {
    List<String> rows = new ArrayList<>(List.of("queue,label,guaranteed_mb,guaranteed_vcores,guaranteed_gpus,"
        + "maximum_mb,maximum_vcores,maximum_gpus,am_limit_mb,max_apps,max_apps_per_user"));
    TreeSet<String> labels = new TreeSet<>(scenario.nodes.stream().map(Scenario.Node::label).toList());
    descend(replay.scheduler.getRootQueue()).sorted(Comparator.comparing(CSQueue::getQueuePath)).forEach(queue -> {
      for (String label : labels) {
        String limits = queue.getChildQueues() == null ? leafLimits(queue, label) : ",,";
        rows.add(row(queue.getQueuePath(), label, amounts(queue.getEffectiveCapacity(label)),
            amounts(queue.getEffectiveMaxCapacity(label)), limits));
      }
    });
    return rows;
  }

  /** By reflection, because the class that all leaves share differs between releases. */
  private static String leafLimits(CSQueue leaf, String label) {
    try {
      Class<?> type = leaf.getClass();
      Object masters = type.getMethod("calculateAndGetAMResourceLimitPerPartition", String.class).invoke(leaf, label);
      return row(((Resource) masters).getMemorySize(), type.getMethod("getMaxApplications").invoke(leaf),
          type.getMethod("getMaxApplicationsPerUser").invoke(leaf));
    } catch (ReflectiveOperationException failure) {
      throw new IllegalStateException(failure);
    }
  }

  private static Stream<CSQueue> descend(CSQueue queue) {
    List<CSQueue> children = Objects.requireNonNullElse(queue.getChildQueues(), List.of());
    return Stream.concat(Stream.of(queue), children.stream().flatMap(Tables::descend));
  }

  private static String amounts(Resource resource) {
    boolean hasGpus = ResourceUtils.getResourceTypeIndex().containsKey(Scenario.GPU);
    return row(resource.getMemorySize(), resource.getVirtualCores(), hasGpus ? resource.getResourceValue(Scenario.GPU) : 0);
  }

  private static String row(Object... cells) {
    return Stream.of(cells).map(cell -> Objects.toString(cell, "")).collect(Collectors.joining(","));
  }
}
