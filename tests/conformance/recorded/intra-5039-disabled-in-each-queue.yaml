until: 10m
cluster:
  nodes:
  - {name: big, count: 2, memory: 16Gi, vcores: 12}
  - {name: mid, count: 3, memory: 12Gi, vcores: 16}
  - {name: old, count: 4, memory: 8Gi, vcores: 16}
scheduler:
  calculator: dominant
  queues:
    a: {capacity: 60, user-limit-factor: 100, ordering-policy: fair, intra-queue-preemption.disable_preemption: true}
    b: {capacity: 40, minimum-user-limit-percent: 33, maximum-am-resource-percent: 0.2, intra-queue-preemption.disable_preemption: true}
  properties: {yarn.scheduler.capacity.maximum-am-resource-percent: 0.8, yarn.cluster.max-application-priority: 5, yarn.resourcemanager.scheduler.monitor.enable: true, yarn.resourcemanager.monitor.capacity.preemption.natural_termination_factor: 1,
    yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.enabled: true, yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.max-allowable-limit: 0.5}
apps:
- name: app0
  queue: a
  user: cy
  submit: 0
  am: none
  priority: 3
  stages:
  - {name: s0, count: 60, memory: 4Gi, duration: 280}
- name: app1
  queue: a
  user: cy
  submit: 0
  priority: 5
  stages:
  - {name: s0, count: 11, memory: 1Gi, vcores: 2, duration: 153}
- name: app3
  queue: b
  user: cy
  submit: 37
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 16, memory: 2Gi, vcores: 1, duration: 107}
  - name: s1
    count: 21
    memory: 3Gi
    vcores: 1
    duration: 185
    after: [s0]
  - {name: s2, count: 20, memory: 2Gi, vcores: 1, duration: 224}
- name: app2
  queue: root.b
  user: bob
  submit: 48
  am: none
  priority: 0
  stages:
  - {name: s0, count: 7, memory: 6Gi, vcores: 1, duration: 113}
- name: app4
  queue: b
  user: ann
  submit: 65
  am: {memory: 2Gi, vcores: 1}
  priority: 9
  stages:
  - {name: s0, count: 23, memory: 1Gi, vcores: 1, duration: 210}
- name: app5
  queue: root.a
  user: cy
  submit: 91
  priority: 5
  stages:
  - {name: s0, count: 24, memory: 3Gi, vcores: 1, duration: 125, priority: 20}
