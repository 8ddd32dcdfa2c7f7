until: 10m
cluster:
  nodes:
  - {name: big, count: 1, memory: 12Gi, vcores: 12}
  - {name: mid, count: 1, memory: 32Gi, vcores: 16}
scheduler:
  calculator: memory
  queues:
    a: {capacity: 20, user-limit-factor: 100}
    b:
      capacity: 2
      priority: 1
      queues:
        b1: {capacity: 48, user-limit-factor: 2, maximum-am-resource-percent: 1}
        b2:
          capacity: 52
          maximum-capacity: 96
          queues:
            b21: {capacity: 55, user-limit-factor: -1, minimum-user-limit-percent: 25}
            b22: {capacity: 20, user-limit-factor: 1.5, maximum-am-resource-percent: 1}
            b23: {capacity: 25, user-limit-factor: 100}
    c: {capacity: 78, maximum-capacity: 84, user-limit-factor: 100}
  properties: {yarn.resourcemanager.scheduler.monitor.enable: true, yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill: 0, yarn.resourcemanager.monitor.capacity.preemption.total_preemption_per_round: 0.25,
    yarn.resourcemanager.monitor.capacity.preemption.max_ignored_over_capacity: 0.3, yarn.scheduler.capacity.lazy-preemption-enabled: true}
apps:
- name: app0
  queue: root.a
  user: ann
  submit: 134ms
  am: none
  stages:
  - {name: s0, count: 60, memory: 2Gi, duration: 280}
  - {name: s1, count: 13, memory: 700, vcores: 1, duration: 176, priority: 2}
- name: app1
  queue: b21
  user: bob
  submit: 46418ms
  stages:
  - {name: s0, count: 23, memory: 2Gi, vcores: 1, duration: 218}
  - name: s1
    count: 16
    memory: 1568
    vcores: 1
    duration: 225
    after: [s0]
- name: app2
  queue: c
  user: ann
  submit: 28839ms
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 8, memory: 3Gi, vcores: 1, duration: 62}
  - name: s1
    count: 15
    memory: 1Gi
    vcores: 3
    duration: 81
    after: [s0]
- name: app3
  queue: b21
  user: bob
  submit: 32737ms
  am: none
  stages:
  - {name: s0, count: 18, memory: 6Gi, vcores: 2, duration: 103, priority: 10}
  - {name: s1, count: 7, memory: 4Gi, vcores: 1, duration: 62}
- name: app4
  queue: b23
  user: ann
  submit: 52495ms
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 9, memory: 1Gi, vcores: 2, duration: 142}
  - name: s1
    count: 10
    memory: 3Gi
    vcores: 2
    duration: 226
    after: [s0]
  - {name: s2, count: 14, memory: 3Gi, vcores: 1, duration: 43}
- name: app5
  queue: b22
  user: bob
  submit: 46715ms
  stages:
  - {name: s0, count: 19, memory: 2Gi, vcores: 1, duration: 186}
- name: app6
  queue: a
  user: ann
  submit: 6292ms
  stages:
  - {name: s0, count: 17, memory: 3Gi, vcores: 2, duration: 135, priority: 20}
