package oracle;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** What an application's masters want over time, as docs/apps.md describes it. It knows nothing of Hadoop. */
final class Stages {
  private enum Phase { BLOCKED, DELAYED, OPEN, DONE }

  static final class Stage {
    private final Scenario.Stage spec;
    private final Pool pool; // Null where each task has a container of its own.
    private Phase phase = Phase.BLOCKED;
    private long opensAt = Scenario.FOREVER;
    private int running;
    private int finished;
    private int asked;
    private boolean lostTask;

    private Stage(Scenario.Stage spec, Pool pool) {
      this.spec = spec;
      this.pool = pool;
    }
  }

  private final Scenario.App app;
  private final List<Stage> stages = new ArrayList<>();
  private int tasksHeld;
  private boolean begun;
  private boolean masterIsNew;
  private long masterStart;
  private long masterReady = Scenario.FOREVER;
  private long doneAt = Scenario.FOREVER;

  Stages(Scenario.App app) {
    this.app = app;
    for (Scenario.Stage spec : app.stages()) {
      boolean follows = app.stages().stream().anyMatch(other -> other.reuse() && spec.after().contains(other.name()));
      boolean pooled = spec.elastic() != null || spec.reuse() || follows;
      stages.add(new Stage(spec, pooled ? new Pool(spec, app.running() && spec.after().isEmpty()) : null));
    }
  }

  void masterStarted() {
    masterStart = VirtualClock.now;
    masterReady = masterStart + (app.running() && masterStart == 0 ? 0 : app.master().startup());
    masterIsNew = true;
  }

  void masterLost() {
    masterReady = Scenario.FOREVER;
  }

  void started(Task task) {
    Stage stage = task.serves = stages.get(task.stage);
    tasksHeld++;
    stage.asked--;
    if (stage.pool == null) {
      stage.running++;
      task.due = task.start + Math.max(1, stage.spec.duration());
    } else {
      stage.pool.add(task);
    }
  }

  void ended(Task task) {
    tasksHeld--;
    Stage stage = task.serves;
    if (stage == null) {
      return;
    }
    boolean finished = task.outcome.equals("finished");
    stage.lostTask |= !finished;
    if (stage.pool == null) {
      stage.running--;
      stage.finished += finished ? 1 : 0;
    } else {
      stage.pool.lose(task);
    }
  }

  /** The asks to send now, by stage. */
  Map<Integer, Integer> answer() {
    Map<Integer, Integer> asks = new TreeMap<>();
    if (VirtualClock.now < masterReady) {
      return asks;
    }
    if (masterIsNew) {
      takeOver();
    }
    for (int i = 0; i < stages.size(); i++) {
      if (review(stages.get(i))) {
        complete(stages.get(i));
        i = -1;
      }
    }
    if (tasksHeld == 0 && stages.stream().allMatch(stage -> stage.phase == Phase.DONE)) {
      doneAt = Math.min(doneAt, VirtualClock.now);
    }
    for (int i = 0; i < stages.size(); i++) {
      Stage stage = stages.get(i);
      int count = stage.phase != Phase.OPEN ? 0
          : stage.pool == null ? stage.spec.count() - stage.finished - stage.running : stage.pool.ask(stage.asked);
      if (count != stage.asked || (stage.lostTask && count > 0)) {
        asks.put(i, count);
      }
      stage.asked = count;
      stage.lostTask = false;
    }
    return asks;
  }

  long nextAnswer() {
    if (masterIsNew || masterReady == Scenario.FOREVER) {
      return masterReady;
    }
    return stages.stream().filter(stage -> stage.phase != Phase.DONE)
        .mapToLong(stage -> stage.pool == null ? stage.opensAt : Math.min(stage.opensAt, stage.pool.nextReview()))
        .reduce(leavesAt(), Math::min);
  }

  long leavesAt() {
    return masterIsNew || masterReady == Scenario.FOREVER ? Scenario.FOREVER
        : Math.max(doneAt + app.master().linger(), masterStart + app.master().duration());
  }

  private void takeOver() {
    for (Stage stage : stages) {
      stage.asked = 0;
      if (stage.phase == Phase.OPEN && stage.pool != null) {
        stage.pool.open();
      }
      if (!begun && stage.spec.after().isEmpty()) {
        makeReady(stage, app.running() ? 0 : stage.spec.delay());
      }
    }
    begun = true;
    masterIsNew = false;
  }

  private static void makeReady(Stage stage, long delay) {
    stage.phase = Phase.DELAYED;
    stage.opensAt = VirtualClock.now + delay;
  }

  /** Whether the stage has just done all its work. */
  private static boolean review(Stage stage) {
    if (stage.phase == Phase.BLOCKED || stage.phase == Phase.DONE) {
      return false;
    }
    if (stage.opensAt <= VirtualClock.now) {
      stage.phase = Phase.OPEN;
      stage.opensAt = Scenario.FOREVER;
      if (stage.pool != null) {
        stage.pool.open();
      }
    }
    if (stage.pool == null) {
      return stage.finished == stage.spec.count();
    }
    stage.pool.review();
    return stage.pool.done();
  }

  private void complete(Stage stage) {
    stage.phase = Phase.DONE;
    List<String> done = stages.stream().filter(each -> each.phase == Phase.DONE).map(each -> each.spec.name()).toList();
    Stage heir = null;
    for (Stage later : stages) {
      if (later.phase == Phase.BLOCKED && done.containsAll(later.spec.after())) {
        makeReady(later, later.spec.delay());
        boolean suits = later.spec.size().fitsIn(stage.spec.size())
            && Objects.equals(later.spec.label(), stage.spec.label());
        heir = heir == null && stage.spec.reuse() && suits ? later : heir;
      }
    }
    for (Task task : stage.pool == null ? List.<Task>of() : stage.pool.close()) {
      if (heir != null && heir.pool.inherit(task)) {
        task.serves = heir;
      } else {
        task.release();
      }
    }
  }
}
