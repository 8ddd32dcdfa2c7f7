until: 5m
cluster:
  nodes:
  - {name: gpu, count: 3, memory: 128Gi, vcores: 64, gpus: 8}
scheduler: {policy: volcano}
apps:
- name: app0
  submit: 72685ms
  am: none
  priority: 10
  gang: true
  stages:
  - {name: worker, count: 5, memory: 16Gi, vcores: 6, gpus: 1, duration: 30926ms}
- name: app1
  submit: 16611ms
  am: none
  gang: true
  stages:
  - {name: worker, count: 7, memory: 12Gi, vcores: 6, gpus: 1, duration: 36233ms}
  - name: last
    count: 10
    memory: 24Gi
    vcores: 2
    gpus: 2
    duration: 57767ms
    after: [worker]
- name: app2
  submit: 61104ms
  am: none
  priority: 5
  gang: true
  stages:
  - {name: worker, count: 1, memory: 8Gi, vcores: 24, gpus: 4, duration: 51143ms}
- name: app3
  submit: 86902ms
  am: none
  priority: 10
  stages:
  - {name: helper, count: 3, memory: 12Gi, vcores: 3, duration: 88310ms, priority: 0}
  - {name: worker, count: 1, memory: 8Gi, vcores: 12, gpus: 2, duration: 5147ms}
  - name: last
    count: 2
    memory: 48Gi
    vcores: 16
    gpus: 4
    duration: 60109ms
    after: [worker]
- name: app4
  submit: 109482ms
  am: none
  stages:
  - {name: helper, count: 3, memory: 16Gi, vcores: 2, gpus: 2, duration: 89928ms}
  - {name: worker, count: 5, memory: 8Gi, vcores: 1, gpus: 1, duration: 61318ms, priority: 0}
- name: app5
  submit: 102729ms
  am: none
  gang: true
  stages:
  - {name: worker, count: 8, memory: 4Gi, vcores: 2, duration: 41198ms, priority: 2}
  - {name: helper, count: 2, memory: 48Gi, vcores: 16, gpus: 4, duration: 46319ms}
  - name: last
    count: 6
    memory: 24Gi
    vcores: 2
    gpus: 2
    duration: 7796ms
    after: [worker]
- name: app6
  submit: 24458ms
  am: none
  stages:
  - {name: worker, count: 8, memory: 16Gi, vcores: 6, duration: 27924ms}
  - {name: helper, count: 2, memory: 32Gi, vcores: 12, gpus: 4, duration: 9546ms, priority: 0}
- name: app7
  submit: 543ms
  am: none
  gang: true
  stages:
  - {name: helper, count: 3, memory: 48Gi, vcores: 24, gpus: 4, duration: 33476ms}
  - {name: worker, count: 4, memory: 48Gi, vcores: 12, gpus: 4, duration: 72902ms, priority: 2}
- name: app8
  submit: 42491ms
  am: none
  gang: true
  min-available: 5
  stages:
  - {name: worker, count: 9, memory: 12Gi, vcores: 4, duration: 26298ms}
events:
- at: 48
  add-node: {name: spare, count: 2, memory: 128Gi, vcores: 32, gpus: 4}
- {at: 48, kill-app: app7}
- {at: 53, remove-node: gpu-2}
- at: 62
  add-node: {name: gpu-2, memory: 128Gi, vcores: 64, gpus: 8}
- {at: 99, remove-node: gpu-0}
- at: 151
  add-node: {name: gpu-0, memory: 128Gi, vcores: 64, gpus: 8}
