package oracle;

import java.io.IOException;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.apache.hadoop.security.Groups;
import org.apache.hadoop.security.SecurityUtil;
import org.apache.hadoop.service.ServiceOperations;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.ContainerExitStatus;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.ContainerStatus;
import org.apache.hadoop.yarn.api.records.NodeLabel;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.security.YarnAuthorizationProvider;
import org.apache.hadoop.yarn.server.resourcemanager.ClusterMetrics;
import org.apache.hadoop.yarn.server.resourcemanager.monitor.SchedulingMonitor;
import org.apache.hadoop.yarn.server.resourcemanager.monitor.SchedulingMonitorManager;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.attempt.RMAppAttemptEventType;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.attempt.event.RMAppAttemptContainerFinishedEvent;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.QueueMetrics;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.SchedulerUtils;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacitySchedulerMetrics;
import org.apache.hadoop.yarn.util.resource.ResourceUtils;

/** The event loop. It is the time model of docs/scenario.md, written as a program. */
final class Replay implements AutoCloseable {
  /** What comes first within one millisecond. */
  private enum Phase { EVENT, DEADLINE, SUBMISSION, TIMER, MONITOR, HEARTBEAT }

  private interface Action {
    void run() throws Exception;
  }

  private record Step(long time, Phase phase, int order, Action action) {}

  /** A run without {@code until} that has nothing left to wait for is given this long to change. */
  private static final long PATIENCE = 600_000;
  /** The warm start ends after this many rounds of heartbeats that start nothing. */
  private static final int QUIET_ROUNDS = 3;

  final List<Task> tasks = new ArrayList<>();
  final List<AppMaster> apps = new ArrayList<>();
  final List<String> notes = new ArrayList<>();
  RecordingScheduler scheduler;
  long heartbeats;

  private final Scenario scenario;
  private final PriorityQueue<Step> steps = new PriorityQueue<>(
      Comparator.comparingLong(Step::time).thenComparing(Step::phase).thenComparingInt(Step::order));
  private final Map<String, NodeManager> nodes = new HashMap<>();
  private final Map<ApplicationId, AppMaster> appsById = new HashMap<>();
  private final Map<ContainerId, Task> running = new HashMap<>();
  private final TreeSet<AppMaster> touched = new TreeSet<>(Comparator.comparingInt(app -> app.index));
  private final Set<SchedulingMonitor> plannedMonitors = new HashSet<>();
  private final Map<AppMaster, Long> plannedTimers = new HashMap<>();
  private final Map<AppMaster, Set<String>> blocked = new HashMap<>();
  private OfflineResourceManager rm;
  private Configuration conf;
  private int nodesJoined;
  private long lastChange;

  Replay(Scenario scenario) {
    this.scenario = scenario;
  }

  /** Starts the ResourceManager and registers the nodes; throws where Hadoop refuses the configuration. */
  void start() throws Exception {
    // Up for an hour already, so that the largest node bounds an ask, as it does on a settled cluster.
    VirtualClock.now = -3_600_000;
    conf = Settings.of(scenario);
    ResourceUtils.resetResourceTypes(conf);
    SecurityUtil.setConfiguration(conf);
    Groups.getUserToGroupsMappingServiceWithLoadedConfiguration(conf);
    scheduler = new RecordingScheduler(this::allocated, this::completed);
    rm = new OfflineResourceManager(scheduler);
    rm.init(new YarnConfiguration(conf));
    // Lazy preemption ends containers in the leaf queue, where the recording scheduler does not see it.
    rm.getRMContext().getDispatcher().register(RMAppAttemptEventType.class, event -> {
      if (event instanceof RMAppAttemptContainerFinishedEvent finished) {
        completed(finished.getContainerStatus().getContainerId(), finished.getContainerStatus());
      }
    });
    rm.start();
    rm.getRMContext().getNodeLabelManager().addToCluserNodeLabels(scenario.allNodes().stream()
        .map(Scenario.Node::label).filter(label -> !label.isEmpty()).distinct()
        .map(label -> NodeLabel.newInstance(label, !scenario.sharedLabels.contains(label))).toList());
    VirtualClock.now = 0;
    SplittableRandom phases =
        scenario.heartbeatSeed == null ? null : new SplittableRandom(scenario.heartbeatSeed.longValue());
    for (int i = 0; i < scenario.nodes.size(); i++) {
      join(scenario.nodes.get(i), phases == null ? i * scenario.heartbeat / scenario.nodes.size()
          : Long.remainderUnsigned(phases.nextLong(), scenario.heartbeat));
    }
  }

  void run() throws Exception {
    for (int i = 0; i < scenario.events.size(); i++) {
      Scenario.Event event = scenario.events.get(i);
      plan(event.at(), Phase.EVENT, i, () -> apply(event));
    }
    for (Scenario.App spec : scenario.apps) {
      AppMaster app = new AppMaster(spec, apps.size(), rm, this::releaseSuccessors);
      apps.add(app);
      if (!spec.after().isEmpty()) {
        blocked.put(app, new HashSet<>(spec.after()));
      } else if (!spec.running()) {
        plan(spec.submit(), Phase.SUBMISSION, app.index, () -> submit(app));
      }
    }
    warmUp();
    planNewMonitors();
    int nextUnfinished = 0;
    while (!steps.isEmpty() && steps.peek().time() <= scenario.until) {
      while (nextUnfinished < apps.size() && apps.get(nextUnfinished).end != null) {
        nextUnfinished++;
      }
      if (nextUnfinished == apps.size() || (scenario.until == Scenario.FOREVER && stuck())) {
        break;
      }
      Step step = steps.poll();
      VirtualClock.now = step.time();
      step.action().run();
      settle();
    }
  }

  private void settle() {
    rm.settle();
    while (!touched.isEmpty()) {
      react(touched.pollFirst(), true);
    }
  }

  private void react(AppMaster app, boolean wasTouched) {
    app.react(wasTouched);
    long timer = app.nextTimer();
    if (timer < Scenario.FOREVER && !Long.valueOf(timer).equals(plannedTimers.put(app, timer))) {
      plan(timer, Phase.TIMER, app.index, () -> react(app, false));
    }
  }

  /** Submits the applications that run at time 0, and has the nodes call in turn until they are placed. */
  private void warmUp() throws Exception {
    List<AppMaster> warm = apps.stream().filter(app -> app.spec.running()).toList();
    for (AppMaster app : warm) {
      submit(app);
      settle();
    }
    List<NodeManager> ring = scenario.nodes.stream().map(node -> nodes.get(node.name())).filter(n -> !n.lost).toList();
    for (int beat = 0, quiet = 0; !warm.isEmpty() && quiet < QUIET_ROUNDS * ring.size(); beat++) {
      int placed = tasks.size();
      ring.get(beat % ring.size()).heartbeat();
      settle();
      quiet = tasks.size() == placed ? quiet + 1 : 0;
    }
  }

  private void releaseSuccessors(AppMaster ended) {
    blocked.forEach((app, blockers) -> {
      if (ended.outcome.equals("finished") && blockers.remove(ended.spec.name()) && blockers.isEmpty()) {
        plan(Math.max(VirtualClock.now, app.spec.submit()), Phase.SUBMISSION, app.index, () -> submit(app));
      }
    });
  }

  private boolean stuck() {
    if (VirtualClock.now < lastChange + PATIENCE) {
      return false;
    }
    running.values().stream().filter(task -> task.due < Scenario.FOREVER).forEach(task -> expectChangeAt(task.due));
    return VirtualClock.now >= lastChange + PATIENCE;
  }

  private void expectChangeAt(long time) {
    lastChange = Math.max(lastChange, time);
  }

  private void plan(long time, Phase phase, int order, Action action) {
    expectChangeAt(time);
    steps.add(new Step(time, phase, order, action));
  }

  private void join(Scenario.Node spec, long firstHeartbeat) throws Exception {
    NodeManager node = new NodeManager(spec, rm);
    if (node.lost) {
      notes.add(spec.name() + " is turned away: it is below the minimum allocation");
    }
    nodes.put(spec.name(), node);
    planHeartbeat(node, firstHeartbeat, nodesJoined++);
  }

  private void planHeartbeat(NodeManager node, long time, int order) {
    steps.add(new Step(time, Phase.HEARTBEAT, order, () -> {
      if (!node.lost) {
        heartbeats++;
        node.heartbeat();
        if (node.overcommitted()) {
          notes.add(time + " ms: Hadoop overcommits a node");
        }
        planHeartbeat(node, time + scenario.heartbeat, order);
      }
    }));
  }

  private void planNewMonitors() throws ReflectiveOperationException {
    for (SchedulingMonitor monitor : monitors().values()) {
      if (plannedMonitors.add(monitor)) {
        planMonitor(monitor, VirtualClock.now, plannedMonitors.size());
      }
    }
  }

  private void planMonitor(SchedulingMonitor monitor, long time, int order) {
    steps.add(new Step(time, Phase.MONITOR, order, () -> {
      if (!monitors().containsValue(monitor)) {
        return;
      }
      try {
        monitor.invokePolicy();
      } catch (RuntimeException skippedRound) {
        notes.add(time + " ms: " + monitor.getName() + " threw " + skippedRound);
      }
      planMonitor(monitor, time + monitor.getSchedulingEditPolicy().getMonitoringInterval(), order);
    }));
  }

  @SuppressWarnings("unchecked")
  private Map<String, SchedulingMonitor> monitors() throws ReflectiveOperationException {
    Field field = SchedulingMonitorManager.class.getDeclaredField("runningSchedulingMonitors");
    field.setAccessible(true);
    return new TreeMap<>((Map<String, SchedulingMonitor>) field.get(scheduler.monitors()));
  }

  private void submit(AppMaster app) {
    ApplicationId id = ApplicationId.newInstance(VirtualClock.EPOCH, appsById.size() + 1);
    appsById.put(id, app);
    app.submit(id);
    touched.add(app);
    if (app.deadline() < Scenario.FOREVER) {
      plan(app.deadline(), Phase.DEADLINE, app.index, () -> app.kill("killed", "Past the queue's lifetime limit"));
    }
  }

  private void apply(Scenario.Event event) throws Exception {
    event.removeNodes().forEach(name -> nodes.get(name).lose());
    for (Scenario.Node node : event.addNodes()) {
      join(node, VirtualClock.now);
    }
    if (!event.set().isEmpty()) {
      refresh(event.set());
      planNewMonitors();
    }
    apps.stream().filter(app -> app.spec.name().equals(event.killApp())).forEach(app -> app.kill("killed", "kill-app"));
  }

  private void refresh(Map<String, Object> changes) {
    Configuration changed = new YarnConfiguration(conf);
    changes.forEach((key, value) -> changed.set(key, String.valueOf(value)));
    try {
      scheduler.reinitialize(changed, rm.getRMContext());
      conf = changed;
    } catch (IOException | RuntimeException refusal) {
      notes.add(VirtualClock.now + " ms: refresh refused: " + refusal.getMessage());
    }
  }

  private void allocated(Container container) {
    AppMaster app = appsById.get(container.getId().getApplicationAttemptId().getApplicationId());
    Task task = app.started(container);
    tasks.add(task);
    running.put(container.getId(), task);
    nodes.get(container.getNodeId().getHost()).tasks.add(task);
    touched.add(app);
    expectChangeAt(VirtualClock.now);
  }

  private void completed(ContainerId id, ContainerStatus status) {
    Task task = running.remove(id);
    if (task == null) {
      return; // A reservation, or a container already seen to end.
    }
    task.end = VirtualClock.now;
    task.outcome = status.getExitStatus() == ContainerExitStatus.SUCCESS ? "finished"
        : status.getExitStatus() == ContainerExitStatus.PREEMPTED ? "preempted"
        : status.getDiagnostics().equals(SchedulerUtils.LOST_CONTAINER) ? "lost" : "killed";
    task.app.ended(task);
    touched.add(task.app);
    expectChangeAt(VirtualClock.now);
  }

  /** Clears Hadoop's static state too, so that one JVM can replay many scenarios. */
  @Override
  public void close() {
    ServiceOperations.stopQuietly(rm);
    DefaultMetricsSystem.shutdown();
    QueueMetrics.clearQueueMetrics();
    CapacitySchedulerMetrics.destroy();
    ClusterMetrics.destroy();
    YarnAuthorizationProvider.destroy();
  }
}
