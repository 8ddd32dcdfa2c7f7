until: 10m
cluster:
  nodes:
  - {name: big, count: 3, memory: 22528, vcores: 8}
  - {name: mid, count: 1, memory: 8Gi, vcores: 12}
scheduler:
  calculator: dominant
  queues:
    a:
      capacity: 40
      queues:
        a1: {capacity: 70, minimum-user-limit-percent: 10, maximum-am-resource-percent: 1, user-limit-factor: 100}
        a2:
          capacity: 30
          queues:
            a21: {capacity: 33, minimum-user-limit-percent: 25}
            a22: {capacity: 45, user-limit-factor: 4, minimum-user-limit-percent: 33}
            a23: {capacity: 22, maximum-capacity: 32, user-limit-factor: 1.5, minimum-user-limit-percent: 33, ordering-policy: fair}
    b: {capacity: 60, user-limit-factor: 100, minimum-user-limit-percent: 33, ordering-policy: fair}
  properties: {yarn.scheduler.capacity.maximum-am-resource-percent: 0.25, yarn.scheduler.minimum-allocation-mb: 2048, yarn.scheduler.capacity.per-node-heartbeat.maximum-container-assignments: -1, yarn.cluster.max-application-priority: 5,
    yarn.resourcemanager.scheduler.monitor.enable: true, yarn.resourcemanager.monitor.capacity.preemption.total_preemption_per_round: 1, yarn.resourcemanager.monitor.capacity.preemption.natural_termination_factor: 1,
    yarn.resourcemanager.monitor.capacity.preemption.max_ignored_over_capacity: 0, yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.enabled: true, yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.max-allowable-limit: 0.5,
    yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.minimum-threshold: 2, yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.conservative-drf: false}
apps:
- name: app0
  queue: a1
  user: bob
  submit: 0
  priority: 3
  stages:
  - {name: s0, count: 60, memory: 2Gi, duration: 280}
  - {name: s1, count: 21, memory: 2Gi, vcores: 3, duration: 110}
- name: app2
  queue: a21
  user: bob
  submit: 0
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 2, memory: 2Gi, vcores: 1, duration: 208}
- name: app1
  queue: a1
  user: cy
  submit: 85
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 5, memory: 1Gi, vcores: 1, duration: 96, priority: 20}
  - name: s1
    count: 20
    memory: 3Gi
    vcores: 1
    duration: 208
    after: [s0]
- name: app3
  queue: a1
  user: bob
  submit: 96
  stages:
  - {name: s0, count: 7, memory: 3Gi, vcores: 2, duration: 129}
