until: 10m
cluster:
  nodes:
  - {name: big, count: 2, memory: 12Gi, vcores: 8, gpus: 2}
  - {name: mid, count: 3, memory: 12Gi, vcores: 4}
  - {name: old, count: 2, memory: 12Gi, vcores: 4}
scheduler:
  calculator: dominant
  queues:
    a: {capacity: 20, maximum-capacity: 73, user-limit-factor: 2}
    b: {capacity: 80, auto-create-child-queue.enabled: true, leaf-queue-template.capacity: 50, leaf-queue-template.user-limit-factor: 3}
  properties: {yarn.scheduler.capacity.reservations-continue-look-all-nodes: false, yarn.resourcemanager.scheduler.monitor.enable: true, yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill: 0,
    yarn.resourcemanager.monitor.capacity.preemption.natural_termination_factor: 0.5, yarn.scheduler.capacity.mapping-rule-format: json, yarn.scheduler.capacity.mapping-rule-json: '{"rules": [{"type": "user",
      "matches": "*", "policy": "custom", "customPlacement": "root.b.%user", "fallbackResult": "placeDefault"}]}'}
groups:
  ann: [ops]
  bob: [eng]
apps:
- name: app0
  user: ann
  submit: 357ms
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 60, memory: 3Gi, duration: 280}
  - name: s1
    count: 1
    memory: 700
    vcores: 2
    duration: 198
    after: [s0]
  - name: s2
    count: 2
    memory: 1568
    vcores: 3
    duration: 58
    after: [s0]
    priority: 2
- name: app1
  queue: b
  user: bob
  submit: 861ms
  stages:
  - {name: s0, count: 8, memory: 2Gi, vcores: 1, duration: 88}
  - name: s1
    count: 22
    memory: 2Gi
    vcores: 1
    duration: 61
    after: [s0]
- name: app10
  queue: a
  user: ann
  submit: 495ms
  am: none
  stages:
  - {name: s0, count: 9, memory: 1Gi, vcores: 1, duration: 174, gpus: 1, priority: 10}
  - name: s1
    count: 3
    memory: 4Gi
    vcores: 2
    duration: 228
    after: [s0]
- name: app7
  user: ann
  submit: 19676ms
  am: none
  stages:
  - {name: s0, count: 1, memory: 4Gi, vcores: 1, duration: 222, priority: 2}
  - {name: s1, count: 12, memory: 2Gi, vcores: 1, duration: 203}
- name: app6
  user: bob
  submit: 40773ms
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 4, memory: 4Gi, vcores: 1, duration: 227, gpus: 2, priority: 10}
- name: app5
  user: bob
  submit: 60583ms
  am: none
  stages:
  - {name: s0, count: 17, memory: 6Gi, vcores: 2, duration: 191, priority: 20}
  - name: s1
    count: 1
    memory: 2Gi
    vcores: 1
    duration: 161
    gpus: 1
    after: [s0]
  - {name: s2, count: 11, memory: 700, vcores: 1, duration: 37, gpus: 1}
- name: app4
  queue: a
  user: bob
  submit: 63231ms
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 18, memory: 6Gi, vcores: 1, duration: 53, gpus: 1}
  - {name: s1, count: 24, memory: 1568, vcores: 1, duration: 95}
- name: app9
  user: ann
  submit: 68383ms
  stages:
  - {name: s0, count: 8, memory: 4Gi, vcores: 2, duration: 174, gpus: 2}
  - name: s1
    count: 19
    memory: 1Gi
    vcores: 1
    duration: 145
    gpus: 1
    after: [s0]
    priority: 10
- name: app3
  queue: a
  user: ann
  submit: 72669ms
  stages:
  - {name: s0, count: 15, memory: 700, vcores: 1, duration: 187}
  - {name: s1, count: 6, memory: 1Gi, vcores: 1, duration: 233, priority: 2}
  - {name: s2, count: 21, memory: 3Gi, vcores: 1, duration: 150}
- name: app11
  user: bob
  submit: 75202ms
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 14, memory: 2Gi, vcores: 3, duration: 111}
  - name: s1
    count: 3
    memory: 1Gi
    vcores: 1
    duration: 87
    gpus: 2
    after: [s0]
- name: app12
  user: bob
  submit: 85920ms
  stages:
  - {name: s0, count: 10, memory: 2Gi, vcores: 3, duration: 143, priority: 20}
- name: app8
  user: ann
  submit: 88212ms
  stages:
  - {name: s0, count: 16, memory: 3Gi, vcores: 3, duration: 172}
  - {name: s1, count: 6, memory: 2Gi, vcores: 1, duration: 51, gpus: 2}
- name: app2
  user: ann
  submit: 108223ms
  stages:
  - {name: s0, count: 19, memory: 1Gi, vcores: 2, duration: 112, gpus: 1, priority: 2}
events:
- {at: 78, kill-app: app4}
- at: 97
  set: {yarn.scheduler.capacity.root.a.user-limit-factor: 0.5}
- at: 112
  set: {yarn.resourcemanager.scheduler.monitor.enable: false}
- {at: 113, kill-app: app5}
- {at: 134, remove-node: mid-0}
- at: 143
  add-node: {name: new, count: 1, memory: 32Gi, vcores: 12, gpus: 2}
- {at: 188, remove-node: big-1}
