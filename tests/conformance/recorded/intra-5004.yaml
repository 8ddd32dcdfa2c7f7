until: 10m
cluster:
  nodes:
  - {name: big, count: 1, memory: 16Gi, vcores: 16}
  - {name: mid, count: 4, memory: 22528, vcores: 8}
scheduler:
  calculator: memory
  queues:
    a: {capacity: 64, maximum-capacity: 96, user-limit-factor: 10, minimum-user-limit-percent: 25, maximum-am-resource-percent: 1}
    b: {capacity: 36, maximum-capacity: 47, minimum-user-limit-percent: 50, ordering-policy: fair, user-limit-factor: 100}
  properties: {yarn.cluster.max-application-priority: 5, yarn.resourcemanager.scheduler.monitor.enable: true, yarn.resourcemanager.monitor.capacity.preemption.natural_termination_factor: 0.5, yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.enabled: true,
    yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.preemption-order-policy: priority_first, yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.max-allowable-limit: 1}
apps:
- name: app0
  queue: b
  user: ann
  submit: 412ms
  am: none
  priority: 9
  stages:
  - {name: s0, count: 60, memory: 3Gi, duration: 280}
- name: app1
  queue: root.a
  user: ann
  submit: 45675ms
  stages:
  - {name: s0, count: 17, memory: 2Gi, vcores: 1, duration: 218, priority: 2}
  - {name: s1, count: 18, memory: 2Gi, vcores: 3, duration: 225, priority: 20}
- name: app4
  queue: b
  user: ann
  submit: 94502ms
  stages:
  - {name: s0, count: 1, memory: 3Gi, vcores: 2, duration: 35}
  - name: s1
    count: 6
    memory: 2Gi
    vcores: 2
    duration: 52
    after: [s0]
- name: app3
  queue: b
  user: bob
  submit: 95101ms
  stages:
  - {name: s0, count: 15, memory: 6Gi, vcores: 2, duration: 165}
  - name: s1
    count: 8
    memory: 2Gi
    vcores: 1
    duration: 117
    after: [s0]
  - {name: s2, count: 10, memory: 4Gi, vcores: 1, duration: 149}
- name: app2
  queue: b
  user: ann
  submit: 111578ms
  am: {memory: 1536, vcores: 2}
  priority: 0
  stages:
  - {name: s0, count: 22, memory: 1568, vcores: 1, duration: 88, priority: 2}
  - name: s1
    count: 20
    memory: 2Gi
    vcores: 3
    duration: 181
    after: [s0]
  - {name: s2, count: 10, memory: 1568, vcores: 3, duration: 223}
