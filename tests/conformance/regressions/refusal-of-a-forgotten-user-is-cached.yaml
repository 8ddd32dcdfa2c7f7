until: 320
cluster:
  nodes:
  - {name: big, count: 2, memory: 8Gi, vcores: 8, gpus: 8}
  - {name: mid, count: 1, memory: 22528, vcores: 16}
scheduler:
  calculator: dominant
  queues:
    a: {capacity: 95, ordering-policy: fair, ordering-policy.fair.enable-size-based-weight: true}
    b: {capacity: 5, minimum-user-limit-percent: 25, user-settings.ann.weight: 2}
    c: {capacity: 0, maximum-applications: 20}
  properties: {yarn.scheduler.capacity.user.max-parallel-apps: 2, yarn.resourcemanager.scheduler.monitor.enable: true}
apps:
- name: app0
  queue: a
  user: ann
  submit: 893ms
  stages:
  - {name: s0, count: 15, memory: 4Gi, duration: 280}
- name: app5
  queue: c
  user: ann
  submit: 344ms
  stages:
  - {name: s0, count: 1, memory: 1Gi, vcores: 3, duration: 194}
- name: app9
  queue: b
  user: ann
  submit: 537ms
  stages:
  - {name: s0, count: 7, memory: 1Gi, vcores: 1, duration: 163, gpus: 1}
- name: app8
  queue: root.a
  user: ann
  submit: 85528ms
  am: none
  stages:
  - {name: s0, count: 2, memory: 2Gi, vcores: 1, duration: 214}
