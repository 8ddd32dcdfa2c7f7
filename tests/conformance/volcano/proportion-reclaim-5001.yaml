until: 5m
cluster:
  nodes:
  - {name: gpu, count: 4, memory: 384Gi, vcores: 48, gpus: 4}
scheduler:
  policy: volcano
  queues:
    a: {weight: 1}
    b:
      weight: 1
      deserved: {memory: 153Gi, vcores: 19, gpus: 1}
      guarantee: {memory: 153Gi, vcores: 19, gpus: 1}
  volcano:
    actions: enqueue, reclaim, allocate, backfill
    tiers:
    - plugins:
      - {name: priority}
      - {name: gang}
      - {name: conformance}
    - plugins:
      - name: overcommit
        arguments: {overcommit-factor: 1.5}
      - {name: drf, enablePreemptable: false}
      - {name: predicates}
      - {name: proportion}
      - {name: nodeorder}
apps:
- name: app0
  submit: 0
  am: none
  queue: a
  stages:
  - {name: worker, count: 4, memory: 16Gi, vcores: 8, gpus: 2, duration: 156384ms}
  min-available: 2
  gang: true
- name: app1
  submit: 8385ms
  am: none
  queue: b
  gang: true
  stages:
  - {name: worker, count: 2, memory: 12Gi, vcores: 6, gpus: 1, duration: 84583ms}
- name: app2
  submit: 75877ms
  am: none
  queue: a
  priority: 2
  gang: true
  stages:
  - {name: worker, count: 1, memory: 2Gi, vcores: 1, duration: 75930ms}
- name: app3
  submit: 101227ms
  am: none
  queue: b
  gang: true
  stages:
  - {name: worker, count: 9, memory: 8Gi, vcores: 6, gpus: 2, duration: 69405ms}
- name: app4
  submit: 54944ms
  am: none
  queue: a
  priority: 5
  gang: true
  stages:
  - {name: helper, count: 3, memory: 16Gi, vcores: 1, duration: 41262ms, priority: 2}
  - {name: worker, count: 6, memory: 8Gi, vcores: 2, duration: 58057ms}
- name: app5
  submit: 113153ms
  am: none
  queue: b
  gang: true
  min-available: 3
  stages:
  - {name: worker, count: 3, memory: 12Gi, vcores: 6, gpus: 1, duration: 65756ms, priority: 2}
  - {name: helper, count: 1, memory: 8Gi, vcores: 6, gpus: 1, duration: 27197ms}
- name: app6
  submit: 7311ms
  am: none
  queue: a
  gang: true
  stages:
  - {name: worker, count: 4, memory: 8Gi, vcores: 8, gpus: 2, duration: 15147ms}
- name: app7
  submit: 75454ms
  am: none
  queue: a
  gang: true
  stages:
  - {name: helper, count: 2, memory: 4Gi, vcores: 8, gpus: 2, duration: 50056ms}
  - {name: worker, count: 5, memory: 12Gi, vcores: 3, gpus: 1, duration: 56304ms}
- name: app8
  submit: 67887ms
  am: none
  queue: b
  gang: true
  stages:
  - {name: helper, count: 3, memory: 8Gi, vcores: 3, duration: 65492ms}
  - {name: worker, count: 1, memory: 16Gi, vcores: 3, duration: 63807ms}
- name: app9
  submit: 85019ms
  am: none
  queue: a
  priority: 1
  gang: true
  stages:
  - {name: worker, count: 7, memory: 4Gi, vcores: 6, duration: 72955ms}
  - name: last
    count: 4
    memory: 24Gi
    vcores: 6
    gpus: 2
    duration: 31860ms
    after: [worker]
- name: app10
  submit: 33484ms
  am: none
  queue: b
  stages:
  - {name: worker, count: 5, memory: 4Gi, vcores: 1, duration: 42478ms}
  - {name: helper, count: 2, memory: 16Gi, vcores: 4, duration: 26834ms}
- name: app11
  submit: 26433ms
  am: none
  queue: b
  stages:
  - {name: worker, count: 8, memory: 12Gi, vcores: 4, gpus: 1, duration: 20212ms}
  - name: last
    count: 6
    memory: 8Gi
    vcores: 1
    duration: 46251ms
    after: [worker]
- name: app12
  submit: 2502ms
  am: none
  queue: b
  priority: 2
  gang: true
  min-available: 5
  stages:
  - {name: helper, count: 3, memory: 12Gi, vcores: 4, gpus: 1, duration: 79372ms, priority: 0}
  - {name: worker, count: 6, memory: 4Gi, vcores: 4, gpus: 1, duration: 45959ms}
- name: app13
  submit: 12553ms
  am: none
  queue: a
  gang: true
  stages:
  - {name: helper, count: 2, memory: 24Gi, vcores: 2, gpus: 2, duration: 45661ms}
  - {name: worker, count: 8, memory: 8Gi, vcores: 2, duration: 9806ms}
- name: app14
  submit: 87787ms
  am: none
  queue: a
  gang: true
  stages:
  - {name: worker, count: 1, memory: 32Gi, vcores: 12, gpus: 2, duration: 73683ms}
- name: app15
  submit: 5669ms
  am: none
  queue: a
  stages:
  - {name: worker, count: 9, memory: 12Gi, vcores: 1, gpus: 1, duration: 29874ms}
