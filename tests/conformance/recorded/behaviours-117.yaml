until: 6m
cluster:
  nodes:
  - {name: big, count: 4, memory: 22528, vcores: 12, gpus: 2}
  - name: mid
    count: 1
    memory: 12Gi
    vcores: 12
    gpus: 2
    resources: {fpga: 3}
  heartbeat-seed: 351157
scheduler:
  calculator: dominant
  queues:
    a: {capacity: 23, user-limit-factor: 100, minimum-user-limit-percent: 10, maximum-applications: 2, ordering-policy: fair, ordering-policy.fair.enable-size-based-weight: true}
    b: {capacity: 31, maximum-capacity: 90, user-limit-factor: 100, minimum-user-limit-percent: 10, user-settings.ann.weight: 2}
    c: {capacity: 46, minimum-user-limit-percent: 25, maximum-am-resource-percent: 1, maximum-applications: 3, ordering-policy: fair}
  properties: {yarn.scheduler.capacity.maximum-am-resource-percent: 0.25, yarn.scheduler.minimum-allocation-mb: 512, yarn.cluster.max-application-priority: 5, yarn.scheduler.capacity.root.ordering-policy: priority-utilization,
    yarn.resourcemanager.scheduler.monitor.enable: true, yarn.resourcemanager.monitor.capacity.preemption.total_preemption_per_round: 0.25, yarn.resourcemanager.monitor.capacity.preemption.natural_termination_factor: 0.5,
    yarn.resourcemanager.monitor.capacity.preemption.max_ignored_over_capacity: 0.3, yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.enabled: true, yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.preemption-order-policy: priority_first,
    yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.minimum-threshold: 0.1, yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.conservative-drf: false}
apps:
- name: app0
  queue: b
  user: cy
  submit: 1ms
  stages:
  - {name: s0, count: 60, memory: 2Gi, duration: 280, reuse: true}
  - name: s1
    count: 18
    memory: 2Gi
    vcores: 2
    duration: 44
    resources: {fpga: 1}
    priority: 2
    delay: 7000ms
- name: app1
  queue: root.a
  user: cy
  submit: 2368ms
  am: {memory: 1536, vcores: 2, linger: 29527ms}
  stages:
  - {name: s0, count: 10, memory: 2Gi, vcores: 1, duration: 74, priority: 10, reuse: true}
- name: app2
  queue: a
  user: ann
  submit: 103322ms
  am: none
  priority: 9
  stages:
  - name: s0
    count: {min: 1, max: 14}
    memory: 1Gi
    vcores: 3
    gpus: 1
    resources: {fpga: 1}
    work: 529755ms
    task: 13091ms
    idle-timeout: 13777ms
    reuse: true
- name: app3
  queue: root.b
  user: bob
  submit: 420ms
  am: {memory: 1536, vcores: 2}
  priority: 0
  stages:
  - name: s0
    count: 7
    memory: 1Gi
    vcores: 1
    resources: {fpga: 2}
    work: 946262ms
    task: 16436ms
    reuse: true
  - name: s1
    count: 15
    memory: 1Gi
    vcores: 1
    duration: 109
    after: [s0]
    reuse: true
  after: [app0, app1]
- name: app4
  queue: b
  user: ann
  submit: 0
  am: {memory: 1536, vcores: 2, linger: 40939ms, duration: 92011ms, keep-containers: true}
  stages:
  - {name: s0, count: 10, memory: 6Gi, vcores: 1, duration: 128, priority: 10, delay: 3182ms}
  running: true
- name: app5
  queue: root.a
  user: ann
  submit: 83061ms
  am: {memory: 2Gi, vcores: 1, startup: 12072ms, linger: 1646ms, duration: 12445ms}
  priority: 3
  stages: []
- name: app6
  queue: root.b
  user: ann
  submit: 262ms
  am: none
  stages:
  - {name: s0, count: 21, memory: 6Gi, vcores: 2, duration: 98, gpus: 2}
  - {name: s1, count: 10, memory: 2Gi, vcores: 1, gpus: 1, priority: 20, work: 545943ms}
- name: app7
  queue: b
  user: ann
  submit: 116097ms
  priority: 0
  stages:
  - {name: s0, count: 2, memory: 3Gi, vcores: 1, duration: 55, reuse: true}
  - name: s1
    count: 18
    memory: 2Gi
    vcores: 2
    duration: 110
    after: [s0]
- name: app8
  queue: b
  user: cy
  submit: 26537ms
  am: {memory: 2Gi, vcores: 1}
  stages:
  - name: s0
    count: {min: 4, max: 4}
    memory: 700
    vcores: 3
    priority: 20
    work: 89388ms
    task: 30326ms
    idle-timeout: 0
  - name: s1
    count: {min: 0, max: 9}
    memory: 1Gi
    vcores: 2
    work: 364575ms
    task: 452ms
    idle-timeout: 0
    reuse: true
  - name: s2
    count: {min: 4, max: 11}
    memory: 2Gi
    vcores: 1
    priority: 10
    work: 691178ms
    idle-timeout: 18360ms
  deadline: 120
- name: app9
  queue: root.b
  user: cy
  submit: 76152ms
  priority: 0
  stages:
  - name: s0
    count: 4
    memory: 4Gi
    vcores: 1
    duration: 216
    resources: {fpga: 2}
  - name: s1
    count: {min: 1, max: 16}
    memory: 1568
    vcores: 1
    resources: {fpga: 2}
    work: 1206797ms
    task: 2829ms
    idle-timeout: 18207ms
    delay: 4867ms
  am: {linger: 13737ms}
  after: [app8, app4]
- name: app10
  queue: b
  user: cy
  submit: 0
  priority: 9
  stages:
  - name: s0
    count: {min: 0, max: 7}
    memory: 1568
    vcores: 1
    gpus: 2
    work: 1029778ms
  running: true
- name: app11
  queue: a
  user: ann
  submit: 58932ms
  stages:
  - name: s0
    count: 15
    memory: 1Gi
    vcores: 2
    duration: 226
    resources: {fpga: 1}
    priority: 2
  - name: s1
    count: 6
    memory: 1Gi
    vcores: 3
    after: [s0]
    work: 600367ms
    task: 781ms
    idle-timeout: 1736ms
  - name: s2
    count: {min: 2, max: 2}
    memory: 3Gi
    vcores: 1
    after: [s0]
    work: 21945ms
    task: 1055ms
  am: {startup: 13474ms, linger: 44896ms}
  after: [app10]
- name: app12
  queue: b
  user: cy
  submit: 0
  am: {memory: 1536, vcores: 2}
  stages:
  - name: s0
    count: 23
    memory: 1Gi
    vcores: 3
    duration: 79
    gpus: 2
    resources: {fpga: 2}
    priority: 2
  running: true
