until: 6m
cluster:
  nodes:
  - {name: big, count: 1, memory: 22528, vcores: 12, gpus: 8}
  - {name: mid, count: 4, memory: 16Gi, vcores: 4}
  - {name: old, count: 1, memory: 12Gi, vcores: 8, gpus: 4}
  heartbeat-seed: 165319
scheduler:
  calculator: dominant
  queues:
    a: {capacity: 75, maximum-am-resource-percent: 0.2}
    b:
      capacity: 25
      queues:
        b1: {capacity: 56, user-limit-factor: 2}
        b2: {capacity: 44, maximum-capacity: 68, user-limit-factor: 4}
  properties: {yarn.scheduler.capacity.per-node-heartbeat.maximum-offswitch-assignments: 5, yarn.scheduler.capacity.per-node-heartbeat.maximum-container-assignments: 3}
apps:
- name: app8
  queue: b1
  user: ann
  submit: 987ms
  am: {memory: 1536, vcores: 2, linger: 4716ms}
  stages:
  - {name: s0, count: 5, memory: 700, vcores: 1, duration: 24, reuse: true}
  - {name: s1, count: 14, memory: 2Gi, vcores: 1, duration: 37}
  deadline: 120
- name: app11
  queue: b2
  user: ann
  submit: 789ms
  am: {memory: 1536, vcores: 2}
  stages:
  - name: s0
    count: {min: 2, max: 4}
    memory: 1568
    vcores: 1
    work: 52893ms
    task: 32544ms
    idle-timeout: 1773ms
    reuse: true
    delay: 11375ms
  - name: s1
    count: 10
    memory: 1Gi
    vcores: 1
    duration: 3
    after: [s0]
    priority: 10
    delay: 14044ms
  - name: s2
    count: {min: 2, max: 2}
    memory: 700
    vcores: 1
    after: [s1]
    priority: 20
    work: 46629ms
    delay: 502ms
  after: [app0]
- name: app12
  queue: b2
  user: ann
  submit: 112ms
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 4, memory: 700, vcores: 1, duration: 47, delay: 15989ms}
  - name: s1
    count: 4
    memory: 1Gi
    vcores: 1
    duration: 34
    after: [s0]
    delay: 8736ms
  deadline: 120
- name: app13
  queue: b2
  user: bob
  submit: 0
  stages:
  - name: s0
    count: {max: 11}
    memory: 700
    vcores: 1
    work: 28266ms
    task: 3800ms
    idle-timeout: 0
    reuse: true
  - {name: s1, count: 3, memory: 4Gi, vcores: 3, duration: 52}
  am: {linger: 30996ms, keep-containers: true}
  running: true
- name: app2
  queue: root.b.b1
  user: ann
  submit: 2478ms
  am: none
  stages:
  - name: s0
    count: {min: 2, max: 14}
    memory: 2Gi
    vcores: 3
    work: 59877ms
    idle-timeout: 0
  - name: s1
    count: 9
    memory: 1Gi
    vcores: 1
    duration: 11
    after: [s0]
    priority: 2
    reuse: true
    delay: 2360ms
  after: [app0, app1]
- name: app4
  queue: b2
  user: bob
  submit: 7831ms
  am: {memory: 2Gi, vcores: 1, duration: 49148ms, keep-containers: true}
  stages:
  - name: s0
    count: {min: 0, max: 3}
    memory: 2Gi
    vcores: 2
    gpus: 2
    priority: 10
    work: 60277ms
    task: 7917ms
  - name: s1
    count: 8
    memory: 4Gi
    vcores: 1
    duration: 29
    gpus: 1
    after: [s0]
    reuse: true
  - {name: s2, count: 8, memory: 4Gi, vcores: 1, duration: 27}
  after: [app0]
- name: app7
  queue: b2
  user: bob
  submit: 0
  stages:
  - name: s0
    count: {max: 3}
    memory: 4Gi
    vcores: 1
    gpus: 2
    priority: 10
    work: 3527ms
    task: 2926ms
    idle-timeout: 0
    reuse: true
  running: true
- name: app9
  queue: root.b.b2
  user: bob
  submit: 25248ms
  stages:
  - name: s0
    count: {max: 5}
    memory: 1Gi
    vcores: 3
    work: 56205ms
    idle-timeout: 0
    reuse: true
  am: {startup: 12388ms}
- name: app0
  queue: root.b.b2
  user: ann
  submit: 27157ms
  am: none
  stages:
  - {name: s0, count: 4, memory: 700, vcores: 1, duration: 59, delay: 2767ms}
  - {name: s1, count: 5, memory: 6Gi, vcores: 3, priority: 2, work: 66221ms, task: 10080ms, idle-timeout: forever, reuse: true}
- name: app6
  queue: root.b.b2
  user: ann
  submit: 66330ms
  stages:
  - name: s0
    count: {max: 5}
    memory: 2Gi
    vcores: 1
    gpus: 1
    work: 69293ms
    idle-timeout: forever
    reuse: true
    delay: 4341ms
  - name: s1
    count: {min: 4, max: 13}
    memory: 2Gi
    vcores: 1
    after: [s0]
    work: 736379ms
    task: 2369ms
    idle-timeout: 1448ms
    reuse: true
  am: {keep-containers: true}
  after: [app5]
- name: app5
  queue: b1
  user: ann
  submit: 100481ms
  stages:
  - name: s0
    count: {min: 4, max: 14}
    memory: 2Gi
    vcores: 1
    gpus: 1
    priority: 2
    work: 41123ms
    task: 5956ms
    idle-timeout: 0
    reuse: true
  - name: s1
    count: {min: 2, max: 5}
    memory: 4Gi
    vcores: 1
    after: [s0]
    priority: 10
    work: 16325ms
    task: 2712ms
    idle-timeout: 4575ms
    reuse: true
  - name: s2
    count: 9
    memory: 1Gi
    vcores: 2
    after: [s0]
    work: 147130ms
    idle-timeout: 0
- name: app10
  queue: b1
  user: ann
  submit: 105813ms
  am: {memory: 2Gi, vcores: 1, startup: 14102ms, duration: 61680ms}
  stages: []
- name: app3
  queue: root.b.b2
  user: bob
  submit: 113304ms
  am: none
  stages:
  - name: s0
    count: {max: 6}
    memory: 3Gi
    vcores: 2
    priority: 20
    work: 113982ms
    idle-timeout: 1532ms
    reuse: true
    delay: 4268ms
  - name: s1
    count: {max: 7}
    memory: 4Gi
    vcores: 3
    after: [s0]
    work: 143386ms
    idle-timeout: 3107ms
    reuse: true
- name: app1
  queue: b1
  user: ann
  submit: 0
  stages:
  - {name: s0, count: 7, memory: 3Gi, vcores: 1, duration: 15, delay: 11723ms}
  - name: s1
    count: {max: 12}
    memory: 2Gi
    vcores: 1
    gpus: 2
    after: [s0]
    priority: 20
    work: 238455ms
    task: 2209ms
    idle-timeout: 3393ms
    reuse: true
  am: {linger: 55599ms, keep-containers: true}
  running: true
events:
- {at: 22, kill-app: app13}
- {at: 37, remove-node: mid-0}
- {at: 120, kill-app: app3}
- {at: 182, remove-node: mid-2}
- at: 182
  set: {yarn.scheduler.capacity.root.b.b2.capacity: 1}
