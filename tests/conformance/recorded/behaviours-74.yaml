until: 6m
cluster:
  nodes:
  - {name: big, count: 2, memory: 22528, vcores: 12, gpus: 2}
  - {name: mid, count: 2, memory: 22528, vcores: 16}
  heartbeat: 3s
  heartbeat-seed: 587574
scheduler:
  calculator: dominant
  queues:
    a:
      capacity: 49
      queues:
        a1: {capacity: 25, maximum-capacity: 89, user-limit-factor: 100, minimum-user-limit-percent: 10}
        a2: {capacity: 25, maximum-capacity: 93, user-limit-factor: 1.5}
        a3: {capacity: 50, maximum-capacity: 77, user-limit-factor: 1.5, minimum-user-limit-percent: 25, maximum-am-resource-percent: 0.5}
    b: {capacity: 8, user-limit-factor: 2, minimum-user-limit-percent: 25, maximum-application-lifetime: 150}
    c: {capacity: 43, maximum-capacity: 96, minimum-user-limit-percent: 33, maximum-allocation-mb: 6144, ordering-policy: fair}
  properties: {yarn.cluster.max-application-priority: 5, yarn.resourcemanager.scheduler.monitor.enable: true, yarn.resourcemanager.monitor.capacity.preemption.monitoring_interval: 5000, yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill: 2000,
    yarn.resourcemanager.monitor.capacity.preemption.total_preemption_per_round: 0.25, yarn.resourcemanager.monitor.capacity.preemption.natural_termination_factor: 0.5, yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.enabled: true,
    yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.preemption-order-policy: priority_first, yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.minimum-threshold: 0.1}
apps:
- name: app0
  queue: a1
  user: ann
  submit: 0
  stages:
  - name: s0
    count: {min: 1, max: 60}
    memory: 2Gi
    work: 4972
    task: 5
  am: {keep-containers: true}
- name: app4
  queue: a2
  user: ann
  submit: 0
  priority: 5
  stages:
  - {name: s0, count: 22, memory: 4Gi, vcores: 3, duration: 159, priority: 10}
  - name: s1
    count: 20
    memory: 3Gi
    vcores: 1
    duration: 37
    gpus: 1
    after: [s0]
    priority: 20
    reuse: true
  am: {linger: 42, keep-containers: true}
  running: true
- name: app8
  queue: root.a.a2
  user: ann
  submit: 0
  stages:
  - {name: s0, count: 15, memory: 1Gi, vcores: 1, duration: 54, delay: 10}
  am: {startup: 11, keep-containers: true}
- name: app7
  queue: a2
  user: ann
  submit: 8
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 5, memory: 1Gi, vcores: 1, priority: 10, work: 434, task: 7}
  - {name: s1, count: 12, memory: 6Gi, vcores: 1, duration: 75}
- name: app6
  queue: a1
  user: bob
  submit: 0
  am: {memory: 2Gi, vcores: 1, duration: 50}
  priority: 3
  stages: []
  running: true
- name: app1
  queue: root.a.a1
  user: bob
  submit: 58
  stages:
  - name: s0
    count: {min: 0, max: 6}
    memory: 2Gi
    vcores: 1
    gpus: 1
    work: 303
    task: 7
    idle-timeout: forever
  am: {keep-containers: true}
- name: app5
  queue: a2
  user: ann
  submit: 70
  am: {memory: 2Gi, vcores: 1}
  priority: 9
  stages:
  - name: s0
    count: {min: 4, max: 17}
    memory: 1568
    vcores: 1
    gpus: 2
    priority: 2
    work: 583
    task: 2
- name: app9
  queue: a1
  user: bob
  submit: 75
  am: none
  stages:
  - {name: s0, count: 19, memory: 4Gi, vcores: 1, duration: 114, gpus: 1}
  - {name: s1, count: 23, memory: 6Gi, vcores: 1, duration: 181, gpus: 1}
  - name: s2
    count: {min: 0, max: 20}
    memory: 1Gi
    vcores: 2
    gpus: 1
    work: 4064
    task: 21
    reuse: true
  after: [app8]
- name: app3
  queue: a1
  user: ann
  submit: 93
  am: {memory: 1536, vcores: 2}
  priority: 5
  stages:
  - {name: s0, count: 7, memory: 1Gi, vcores: 3, duration: 146}
  after: [app2]
- name: app10
  queue: late
  user: ann
  submit: 100
  priority: 1
  stages:
  - name: s0
    count: {max: 4}
    memory: 6Gi
    vcores: 1
    work: 576
    idle-timeout: 4
  am: {startup: 10, linger: 52}
- name: app2
  queue: root.a.a1
  user: ann
  submit: 108
  am: {memory: 1536, vcores: 2, startup: 4, keep-containers: true}
  stages:
  - name: s0
    count: {min: 2, max: 4}
    memory: 700
    vcores: 2
    work: 168
    task: 2
events:
- {at: 23, remove-node: big-0}
- at: 33
  set: {yarn.scheduler.capacity.root.a.a2.maximum-capacity: 100}
- at: 44
  set: {yarn.scheduler.capacity.root.queues: 'a,b,c,late', yarn.scheduler.capacity.root.a.capacity: 29, yarn.scheduler.capacity.root.late.capacity: 20}
- {at: 169, remove-node: mid-0}
