package oracle;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;

/** The containers of a stage that works in slices. Unlike Fairway, it hands out every slice one by one. */
final class Pool {
  private static final long RAMP_INTERVAL = 1000;

  private record Slice(Task task, long length, long end, long number) {}

  private record Idle(Task task, long since) {}

  private final Scenario.Stage spec;
  private final Scenario.Elastic elastic;
  private final int firstAsk;
  private final PriorityQueue<Long> backlog = new PriorityQueue<>(Comparator.reverseOrder());
  private final PriorityQueue<Slice> busy =
      new PriorityQueue<>(Comparator.comparingLong(Slice::end).thenComparingLong(Slice::number));
  private final Deque<Idle> idle = new ArrayDeque<>();
  private long slicesTaken;
  private boolean open;
  private boolean askIsStale;
  private long allowance;
  private long rampStep;
  private long nextRamp = Scenario.FOREVER;

  Pool(Scenario.Stage spec, boolean warm) {
    this.spec = spec;
    long task = Math.max(1, spec.duration());
    elastic = spec.elastic() != null ? spec.elastic()
        : new Scenario.Elastic(spec.count() * task, 0, task, spec.reuse() ? Scenario.IDLE_TIMEOUT : 0);
    firstAsk = warm || spec.elastic() == null ? spec.count() : elastic.min();
    for (long left = elastic.work(); left > 0; left -= elastic.task()) {
      backlog.add(Math.min(left, elastic.task()));
    }
  }

  void open() {
    catchUp();
    open = true;
    askIsStale = true;
    rampStep = 1;
    allow(Math.max(firstAsk, held()));
    employIdle();
  }

  void add(Task task) {
    catchUp();
    askIsStale = true;
    employ(task, VirtualClock.now);
  }

  boolean inherit(Task task) {
    return held() < spec.count() && idle.add(new Idle(task, VirtualClock.now));
  }

  void lose(Task task) {
    catchUp();
    askIsStale = true;
    idle.removeIf(entry -> entry.task() == task);
    busy.stream().filter(slice -> slice.task() == task).forEach(slice -> backlog.add(slice.length()));
    busy.removeIf(slice -> slice.task() == task);
    employIdle();
  }

  void review() {
    catchUp();
    if (nextRamp <= VirtualClock.now) {
      allow(allowance + rampStep);
      rampStep *= 2;
      askIsStale = true;
    }
    while (!done() && nextTimeout() <= VirtualClock.now) {
      idle.poll().task().release();
    }
  }

  int ask(int asked) {
    boolean stale = askIsStale;
    askIsStale = false;
    return !stale ? asked
        : (int) Math.max(Math.max(0, elastic.min() - held()), Math.min(allowance - held(), backlog.size()));
  }

  boolean done() {
    return backlog.isEmpty() && busy.isEmpty();
  }

  long nextReview() {
    return Math.min(Math.min(nextRamp, nextTimeout()), busy.isEmpty() ? Scenario.FOREVER : busy.peek().end());
  }

  List<Task> close() {
    List<Task> tasks = new ArrayList<>(idle.stream().map(Idle::task).toList());
    idle.clear();
    return tasks;
  }

  private int held() {
    return busy.size() + idle.size();
  }

  private long nextTimeout() {
    return idle.isEmpty() || held() <= elastic.min() ? Scenario.FOREVER : idle.peek().since() + elastic.idleTimeout();
  }

  private void allow(long count) {
    allowance = Math.min(count, spec.count());
    nextRamp = allowance < spec.count() ? VirtualClock.now + RAMP_INTERVAL : Scenario.FOREVER;
  }

  private void catchUp() {
    while (!busy.isEmpty() && busy.peek().end() <= VirtualClock.now) {
      Slice slice = busy.poll();
      employ(slice.task(), slice.end());
    }
  }

  private void employIdle() {
    while (open && !backlog.isEmpty() && !idle.isEmpty()) {
      employ(idle.poll().task(), VirtualClock.now);
    }
  }

  private void employ(Task task, long time) {
    if (backlog.isEmpty()) {
      idle.add(new Idle(task, time));
      return;
    }
    long length = backlog.poll();
    busy.add(new Slice(task, length, time + length, slicesTaken++));
    askIsStale |= backlog.isEmpty();
  }
}
