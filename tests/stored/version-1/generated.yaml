# Made by fairway generate --seed 3 from:
#   capacity-scheduler.xml (config)
# Assumed: 20 nodes of 128 GiB, 32 vcores: no file lists the nodes
# Assumed: a usual mix of batch and Spark apps, spread over the queues by their guarantees
# Assumed: the largest node as the maximum allocation: no yarn-site.xml gives one
version: 1
cluster:
  nodes:
    - {name: node, count: 20, memory: 128Gi, vcores: 32}
scheduler:
  policy: capacity
  queues:
    etl: {capacity: 60, maximum-capacity: 90, user-limit-factor: 2}
    adhoc: {capacity: 40}
  properties:
    yarn.scheduler.capacity.resource-calculator: org.apache.hadoop.yarn.util.resource.DominantResourceCalculator
apps:
  - name: batch-0
    queue: etl
    user: etl-user2
    submit: 7.595s
    am: {memory: 1Gi, vcores: 1}
    stages:
      - {count: 7, memory: 2Gi, vcores: 1, duration: 84s}
  - name: batch-1
    queue: adhoc
    user: adhoc-user4
    submit: 18.197s
    am: {memory: 1Gi, vcores: 1}
    stages:
      - {count: 2, memory: 2Gi, vcores: 1, duration: 277s}
  - name: batch-2
    queue: etl
    user: etl-user1
    submit: 22.177s
    am: {memory: 1Gi, vcores: 1}
    stages:
      - {count: 8, memory: 8Gi, vcores: 1, duration: 51s}
  - name: spark-3
    queue: adhoc
    user: adhoc-user2
    submit: 43.404s
    am: {memory: 1Gi, vcores: 1}
    stages:
      - {name: executors, count: {min: 1, max: 1}, memory: 8Gi, vcores: 2, work: 1131s}
  - name: batch-4
    queue: etl
    user: etl-user1
    submit: 53.749s
    am: {memory: 1Gi, vcores: 1}
    stages:
      - {count: 34, memory: 2Gi, vcores: 1, duration: 165s}
  - name: batch-5
    queue: etl
    user: etl-user1
    submit: 83.925s
    am: {memory: 1Gi, vcores: 1}
    stages:
      - {count: 2, memory: 4Gi, vcores: 1, duration: 54s}
  - name: batch-6
    queue: etl
    user: etl-user1
    submit: 189.796s
    am: {memory: 1Gi, vcores: 1}
    stages:
      - {count: 90, memory: 4Gi, vcores: 1, duration: 70s}
  - name: batch-7
    queue: adhoc
    user: adhoc-user1
    submit: 196.864s
    am: {memory: 1Gi, vcores: 1}
    stages:
      - {count: 497, memory: 8Gi, vcores: 1, duration: 85s}
  - name: batch-8
    queue: adhoc
    user: adhoc-user2
    submit: 203.477s
    am: {memory: 1Gi, vcores: 1}
    stages:
      - {count: 110, memory: 2Gi, vcores: 1, duration: 70s}
  - name: batch-9
    queue: etl
    user: etl-user3
    submit: 222.665s
    am: {memory: 1Gi, vcores: 1}
    stages:
      - {count: 6, memory: 4Gi, vcores: 1, duration: 89s}
  - name: batch-10
    queue: etl
    user: etl-user4
    submit: 245.591s
    am: {memory: 1Gi, vcores: 1}
    stages:
      - {count: 6, memory: 4Gi, vcores: 1, duration: 262s}
  - name: batch-11
    queue: etl
    user: etl-user1
    submit: 249.078s
    am: {memory: 1Gi, vcores: 1}
    stages:
      - {count: 9, memory: 4Gi, vcores: 1, duration: 25s}
  - name: batch-12
    queue: adhoc
    user: adhoc-user2
    submit: 250.835s
    am: {memory: 1Gi, vcores: 1}
    stages:
      - {count: 2, memory: 2Gi, vcores: 1, duration: 24s}
  - name: batch-13
    queue: etl
    user: etl-user3
    submit: 252.831s
    am: {memory: 1Gi, vcores: 1}
    stages:
      - {count: 8, memory: 4Gi, vcores: 1, duration: 29s}
  - name: batch-14
    queue: etl
    user: etl-user1
    submit: 277.34s
    am: {memory: 1Gi, vcores: 1}
    stages:
      - {count: 7, memory: 4Gi, vcores: 1, duration: 88s}
  - name: spark-15
    queue: etl
    user: etl-user1
    submit: 292.849s
    am: {memory: 1Gi, vcores: 1}
    stages:
      - {name: executors, count: {min: 1, max: 8}, memory: 8Gi, vcores: 2, work: 4632s}
  - name: spark-16
    queue: adhoc
    user: adhoc-user1
    submit: 319.46s
    am: {memory: 1Gi, vcores: 1}
    stages:
      - {name: executors, count: {min: 1, max: 9}, memory: 4Gi, vcores: 1, work: 12555s}
  - name: batch-17
    queue: etl
    user: etl-user1
    submit: 333.971s
    am: {memory: 1Gi, vcores: 1}
    stages:
      - {count: 11, memory: 2Gi, vcores: 1, duration: 336s}
  - name: batch-18
    queue: etl
    user: etl-user2
    submit: 351.447s
    am: {memory: 1Gi, vcores: 1}
    stages:
      - {count: 19, memory: 2Gi, vcores: 1, duration: 207s}
  - name: batch-19
    queue: etl
    user: etl-user2
    submit: 360.077s
    am: {memory: 1Gi, vcores: 1}
    stages:
      - {memory: 2Gi, vcores: 1, duration: 424s}
  - name: batch-20
    queue: adhoc
    user: adhoc-user1
    submit: 372.987s
    am: {memory: 1Gi, vcores: 1}
    stages:
      - {count: 18, memory: 2Gi, vcores: 1, duration: 159s}
  - name: spark-21
    queue: etl
    user: etl-user3
    submit: 373.879s
    am: {memory: 1Gi, vcores: 1}
    stages:
      - {name: executors, count: {min: 1, max: 9}, memory: 4Gi, vcores: 2, work: 3213s}
  - name: batch-22
    queue: adhoc
    user: adhoc-user1
    submit: 380.621s
    am: {memory: 1Gi, vcores: 1}
    stages:
      - {count: 21, memory: 4Gi, vcores: 1, duration: 53s}
  - name: spark-23
    queue: adhoc
    user: adhoc-user1
    submit: 394.309s
    am: {memory: 1Gi, vcores: 1}
    stages:
      - {name: executors, count: {min: 1, max: 5}, memory: 4Gi, vcores: 1, work: 760s, task: 15s}
  - name: batch-24
    queue: adhoc
    user: adhoc-user3
    submit: 412.184s
    am: {memory: 1Gi, vcores: 1}
    stages:
      - {count: 15, memory: 8Gi, vcores: 1, duration: 61s}
  - name: spark-25
    queue: etl
    user: etl-user4
    submit: 413.321s
    am: {memory: 1Gi, vcores: 1}
    stages:
      - {name: executors, count: {min: 1, max: 4}, memory: 8Gi, vcores: 2, work: 756s, task: 18s}
  - name: spark-26
    queue: etl
    user: etl-user1
    submit: 489.834s
    am: {memory: 1Gi, vcores: 1}
    stages:
      - {name: executors, count: {min: 1, max: 9}, memory: 4Gi, vcores: 1, work: 9801s}
  - name: batch-27
    queue: etl
    user: etl-user3
    submit: 505.573s
    am: {memory: 1Gi, vcores: 1}
    stages:
      - {count: 8, memory: 4Gi, vcores: 1, duration: 26s}
  - name: batch-28
    queue: etl
    user: etl-user1
    submit: 527.299s
    am: {memory: 1Gi, vcores: 1}
    stages:
      - {count: 33, memory: 8Gi, vcores: 1, duration: 312s}
  - name: spark-29
    queue: etl
    user: etl-user4
    submit: 548.319s
    am: {memory: 1Gi, vcores: 1}
    stages:
      - {name: executors, count: {min: 1, max: 1}, memory: 8Gi, vcores: 1, work: 566s}
  - name: spark-30
    queue: etl
    user: etl-user3
    submit: 550.839s
    am: {memory: 1Gi, vcores: 1}
    stages:
      - {name: executors, count: {min: 1, max: 3}, memory: 4Gi, vcores: 2, work: 4947s}
  - name: spark-31
    queue: etl
    user: etl-user1
    submit: 576.141s
    am: {memory: 1Gi, vcores: 1}
    stages:
      - {name: executors, count: {min: 1, max: 11}, memory: 8Gi, vcores: 1, work: 1958s, task: 17s}
  - name: batch-32
    queue: etl
    user: etl-user1
    submit: 579.109s
    am: {memory: 1Gi, vcores: 1}
    stages:
      - {memory: 2Gi, vcores: 1, duration: 46s}
expect: [{queue: adhoc, wait-p95: {max: 1h}}]
