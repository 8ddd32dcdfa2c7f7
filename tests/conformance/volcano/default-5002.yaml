until: 5m
cluster:
  nodes:
  - {name: cpu, count: 1, memory: 64Gi, vcores: 32}
  - {name: gpu, count: 2, memory: 128Gi, vcores: 32, gpus: 8}
scheduler:
  policy: volcano
  queues:
    a:
      weight: 1
      capability: {gpus: 12}
    b:
      weight: 1
      capability: {memory: 240Gi, vcores: 72, gpus: 12}
    c:
      weight: 3
      deserved: {memory: 64Gi, vcores: 19, gpus: 3}
      guarantee: {memory: 64Gi, vcores: 19, gpus: 3}
    d: {weight: 1, priority: 2}
  volcano: {period: 3s}
apps:
- name: app0
  submit: 25918ms
  am: none
  queue: d
  gang: true
  min-available: 4
  stages:
  - {name: worker, count: 5, memory: 12Gi, vcores: 3, gpus: 1, duration: 48554ms}
  - name: last
    count: 1
    memory: 4Gi
    vcores: 4
    gpus: 2
    duration: 27510ms
    after: [worker]
- name: app1
  submit: 1203ms
  am: none
  queue: d
  stages:
  - {name: worker, count: 7, memory: 16Gi, vcores: 12, gpus: 2, duration: 44612ms}
- name: app2
  submit: 36672ms
  am: none
  queue: a
  gang: true
  stages:
  - {name: worker, count: 3, memory: 8Gi, vcores: 12, gpus: 4, duration: 65302ms}
  - {name: helper, count: 3, memory: 4Gi, vcores: 8, gpus: 2, duration: 34802ms}
- name: app3
  submit: 15438ms
  am: none
  queue: c
  gang: true
  stages:
  - {name: worker, count: 9, memory: 12Gi, vcores: 4, duration: 18742ms}
- name: app4
  submit: 33986ms
  am: none
  stages:
  - {name: worker, count: 7, memory: 12Gi, vcores: 6, duration: 30504ms}
- name: app5
  submit: 17370ms
  am: none
  queue: d
  stages:
  - {name: helper, count: 1, memory: 4Gi, vcores: 12, gpus: 2, duration: 83450ms, priority: 2}
  - {name: worker, count: 3, memory: 2Gi, vcores: 1, gpus: 1, duration: 68134ms}
  - name: last
    count: 4
    memory: 4Gi
    vcores: 1
    gpus: 1
    duration: 9536ms
    after: [worker]
- name: app6
  submit: 18787ms
  am: none
  queue: c
  priority: 10
  gang: true
  min-available: 1
  stages:
  - {name: worker, count: 2, memory: 2Gi, vcores: 4, duration: 10797ms}
  - {name: helper, count: 1, memory: 4Gi, vcores: 3, duration: 27524ms}
  - name: last
    count: 8
    memory: 4Gi
    vcores: 3
    duration: 55622ms
    after: [worker]
- name: app7
  submit: 50841ms
  am: none
  queue: c
  priority: 1
  stages:
  - {name: worker, count: 10, memory: 16Gi, vcores: 8, gpus: 2, duration: 40487ms}
  - name: last
    count: 5
    memory: 8Gi
    vcores: 4
    gpus: 1
    duration: 45817ms
    after: [worker]
- name: app8
  submit: 76851ms
  am: none
  queue: b
  priority: 10
  gang: true
  min-available: 5
  stages:
  - {name: worker, count: 6, memory: 16Gi, vcores: 4, gpus: 1, duration: 85982ms}
- name: app9
  submit: 45721ms
  am: none
  priority: 2
  stages:
  - {name: worker, count: 9, memory: 16Gi, vcores: 4, duration: 68757ms}
  - name: last
    count: 7
    memory: 32Gi
    vcores: 12
    gpus: 2
    duration: 51989ms
    after: [worker]
