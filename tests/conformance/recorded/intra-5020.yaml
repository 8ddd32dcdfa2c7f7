until: 10m
cluster:
  nodes:
  - {name: big, count: 3, memory: 12Gi, vcores: 8}
  - {name: mid, count: 3, memory: 8Gi, vcores: 4}
  - {name: old, count: 2, memory: 12Gi, vcores: 16}
scheduler:
  calculator: memory
  queues:
    a:
      capacity: 82
      queues:
        a1: {capacity: 15, user-limit-factor: 100}
        a2: {capacity: 85, maximum-capacity: 96, minimum-user-limit-percent: 33, maximum-am-resource-percent: 1, user-limit-factor: 100}
    b:
      capacity: 18
      queues:
        b1: {capacity: 85, user-limit-factor: 100}
        b2: {capacity: 5, maximum-capacity: 41, user-limit-factor: 2, minimum-user-limit-percent: 10}
        b3:
          capacity: 10
          queues:
            b31: {capacity: 23}
            b32: {capacity: 8, user-limit-factor: 10, minimum-user-limit-percent: 10}
            b33: {capacity: 69, user-limit-factor: 2, minimum-user-limit-percent: 10, ordering-policy: fair}
  properties: {yarn.scheduler.capacity.maximum-am-resource-percent: 0.5, yarn.scheduler.capacity.reservations-continue-look-all-nodes: false, yarn.cluster.max-application-priority: 5, yarn.resourcemanager.scheduler.monitor.enable: true,
    yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill: 0, yarn.resourcemanager.monitor.capacity.preemption.total_preemption_per_round: 0.5, yarn.resourcemanager.monitor.capacity.preemption.natural_termination_factor: 1,
    yarn.resourcemanager.monitor.capacity.preemption.max_ignored_over_capacity: 0, yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.enabled: true, yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.max-allowable-limit: 0.5,
    yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.minimum-threshold: 2}
apps:
- name: app0
  queue: a2
  user: ann
  submit: 0
  priority: 0
  stages:
  - {name: s0, count: 60, memory: 3Gi, duration: 280}
  - {name: s1, count: 12, memory: 2Gi, vcores: 1, duration: 158, priority: 20}
- name: app1
  queue: a2
  user: ann
  submit: 101
  priority: 9
  stages:
  - {name: s0, count: 4, memory: 6Gi, vcores: 1, duration: 119, priority: 10}
  - {name: s1, count: 12, memory: 4Gi, vcores: 1, duration: 190}
- name: app2
  queue: a1
  user: bob
  submit: 89
  priority: 3
  stages:
  - {name: s0, count: 18, memory: 2Gi, vcores: 1, duration: 158, priority: 2}
  - name: s1
    count: 6
    memory: 1Gi
    vcores: 1
    duration: 77
    after: [s0]
    priority: 10
- name: app3
  queue: a1
  user: ann
  submit: 0
  stages:
  - {name: s0, count: 24, memory: 2Gi, vcores: 1, duration: 32}
- name: app4
  queue: root.a.a2
  user: ann
  submit: 87
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 22, memory: 3Gi, vcores: 1, duration: 210}
  - name: s1
    count: 20
    memory: 700
    vcores: 1
    duration: 50
    after: [s0]
- name: app5
  queue: root.a.a2
  user: ann
  submit: 47
  priority: 3
  stages:
  - {name: s0, count: 2, memory: 4Gi, vcores: 1, duration: 195, priority: 10}
  - {name: s1, count: 20, memory: 2Gi, vcores: 1, duration: 61, priority: 10}
  - {name: s2, count: 12, memory: 2Gi, vcores: 1, duration: 93}
- name: app6
  queue: a2
  user: ann
  submit: 66
  priority: 0
  stages:
  - {name: s0, count: 21, memory: 6Gi, vcores: 1, duration: 166, priority: 20}
- name: app7
  queue: a1
  user: bob
  submit: 66
  am: none
  stages:
  - {name: s0, count: 9, memory: 700, vcores: 1, duration: 224, priority: 20}
- name: app8
  queue: a1
  user: bob
  submit: 60
  am: {memory: 2Gi, vcores: 1}
  priority: 1
  stages:
  - {name: s0, count: 2, memory: 1Gi, vcores: 1, duration: 127}
- name: app9
  queue: root.a.a2
  user: bob
  submit: 20
  priority: 9
  stages:
  - {name: s0, count: 11, memory: 700, vcores: 2, duration: 188}
- name: app10
  queue: a2
  user: ann
  submit: 50
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 13, memory: 6Gi, vcores: 1, duration: 163, priority: 2}
  - name: s1
    count: 15
    memory: 700
    vcores: 1
    duration: 238
    after: [s0]
    priority: 20
  - {name: s2, count: 4, memory: 700, vcores: 1, duration: 54}
