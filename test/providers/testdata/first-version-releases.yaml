# What the first version of Pontoon stored, in a sandbox. See helm_upgrade_test.go.
---
apiVersion: v1
data:
  key: T1lVQVIyVlZOVzJQRDZZTUZLS1lQQkVLRE4=
kind: Secret
metadata:
  creationTimestamp: "2026-12-30T01:22:12Z"
  name: pontoon-digest-key
  namespace: pontoon-system
  uid: c3ebbcf3-43cf-446e-b259-2d9d7b4d28d0
type: Opaque
---
apiVersion: v1
data:
  release: SDRzSUFBQUFBQUFDLzVSVFFXK3pSaEQ5SzJoNnhRN2dPSWxYNmlGeGEweml1a3FjWXB0U1ZRdTdYb2lIWGNRdXVDVEtmNi9Bc1dQcE8zMEh4TXpUbXpjenpPTURKQzA0RUtCTWxZWXpzQ0dYT3dYa0EzWjVwYzIvakplb1dzNkFnT2Q0TndQWEc0eWNWOGNsbmtlODhmRDI3czY3dTdsMnZRaHNRUHFUQll3ak56MjFUM1JhNWFYSmxRUUNnZFNHSWxxcEtzcU9CRFpvUTAydGdjQzV4YWNOYVVZcjA0MWJjRU1aTmJTTHYzWTY4QVJzYUhpbGo1cnUwQms2WUFNdDgvQU1ObDZQbE4rSTVnMlhuVGFxZEE5RTFvZzJHRjZVU0EzWFFQNCtOemlEVnhSeDJOSUN1ejM2SVdDN2VTakRJbXhURDV2a1RRbjI5dnNUOWJDT2ZsUGkyWnZVVVlIeWRUMDdUQXNYbVQvYmJ6Y3YyWjlDaWNBZlo4bjZyNXRnYm02RDZYZ1ZyZi9EN1dhSmkzMlBpOTNHZVlyOG1iTjlWVS9COU9HZCtwTlJwODlIV3FUenh6S1JMMFV3RFRCdDc1SGxweWNRaS8xU2JUZVB6Z0lqVE9XeVRMeHJzY0FvUytZaHB1MVlwa1dJek1jNmF1L3JzSmhwdGc3ZkY4V3lTZnlKbSthWDJNeGx2cWlwRjQ2RCtVR2ttN0JoL25FdVB0SW1tTE9TK2VKU0cvbjhwZDJ1SGlhN1oyVVdxNTRubUQrSnRtdFhCOVByNzFvL3JLTnB6L3NWUHYreG9hRllkNS84QTJodHN1Njk1eTBRa0VyeS92b0tWVjJkQUJ0RXhibkpwYmlnNkRUakJUMmRjWmRqcDljbGZibmM1YUtUUFF0VlIxc1ZWT1k3cmcwUUdBd0dzZnpGV3FtNlNqbXhEank1K3ZIdXNmdzJGYkVhTjViN1hESmlUZnNPZjlBeWxpZURrbGhhVm1jZ1luMzlkTEU4NHpwVEIwbXMrT2hWcTF2Q3FqanJneGhpZWVsbjErNTlxRXVhZG1iVW1Tcmg4LzhBQUFELy83S3N3YnJSQXdBQQ==
kind: Secret
metadata:
  creationTimestamp: "2026-12-30T01:22:26Z"
  labels:
    modifiedAt: "1798593746"
    name: adopted
    owner: helm
    status: deployed
    version: "1"
  name: sh.helm.release.v1.adopted.v1
  namespace: shop
  uid: 7c687030-b078-41ca-9896-6404c73978e1
type: helm.sh/release.v1
---
apiVersion: v1
data:
  release: SDRzSUFBQUFBQUFDLzVSUzBXNnJSaEQ5RlRSOXhRNWdPNDFYNmtQaTFwakVkWlU0eFRhbHFwYmROUkFQdTRoZGNFbVVmNzhDWHp1Vzd0TjlRTXdjblRrenMzTStRTkpDQUFIRmNyQWhsM3NGNUFQMmVhWE5mMXlVcUZyQmdZRG5lTGNEMXh1TW5GZkhKWjVIUEhkNE4zYW1kM2RqOXpZQ0c1RCtaQUVYS0V4UDdSUE5xcncwdVpKQUlKRGFVRVNMcWFMc1NHQ0ROdFRVR2doY1duemF3REphbVc3Y1FoaktxYUZkL0gyZm8wakFoa1pVK3FUcERwMmhBemJRTWc4dllPUDFTUG1GYU5FSTJXbWpZZ2Nnc2thMHdZaWlSR3FFQnZMUHBjRUZ2S0dJdzVZVzJPM1JEd0c3N1VNWkZtSExQR3lTTjVYeXR6K2VxSWQxOUx0S243MXBIUlVvWHpmejQ2eHdrZnZ6dzI3N2t2MlZxalR3SjFteStmczJXSmhmZzlsa0hXMyt4OTEyaGN0RGo2ZjdyZk1VK1hObjk2cWVndG5ETy9Xbm8wNWZqSFRLRm85bElsK0tZQllnYSsrUjUrY3ZTSmVIbGRwdEg1MGxSc2prcWt5OGNickVLRXNXSWJKMklsa1JJdmV4anRyN09pem1tbS9DOTJXeGFoSi82ckw4R3B1NzNFOXI2b1dUWUhGTTJUWnN1SCthUzR5MENSYTg1SDU2clkxaThkTHUxZy9UL2JNeXkzWFBTN2svalhZYlZ3ZXo4VmV0SDliUnJPZjlCcC8vMnRCUXJMc24vd0JhbTZ6N0gwUUxCS1NTb3IrK1FsVlhaOENHdEJMQzVESzlvbWlXaVlLZXo3alBzZFBya3I1Yzd2TzBrNzBJVlNkYkZWVG1lNkVORUJnTUJySDh4VnFydW1LQ1dFZVIzUHg0OTFoK21ZcFlqUnZMUXk0NXNXWjloejlwR2N1elFVa3NMYXN6RUxFVXkyTjV3WFNtanBKWThjbW5WcmVBVlFuZUJ6SEU4dHJMcnQxN1VKZVVkVWJVbVNyaDgxc0FBQUQvL3lSbUdQdkpBd0FB
kind: Secret
metadata:
  creationTimestamp: "2026-12-30T01:22:23Z"
  labels:
    modifiedAt: "1798593743"
    name: oci
    owner: helm
    status: deployed
    version: "1"
  name: sh.helm.release.v1.oci.v1
  namespace: shop
  uid: dc853cc3-9859-4b39-885d-fab8bc060f20
type: helm.sh/release.v1
---
apiVersion: v1
data:
  release: SDRzSUFBQUFBQUFDLzVTVFhXK2JQaFRHdndvNi8xdVNBbW42WHl6dG9zMFdRcHRsYXRPUmhERk5CanVHNW1DajJKRFJLdDk5Z2k0djBxNTJ3WXQvZXZ6NEhNN0RHMGhhY0NCUUlzMGwySkRMalFMeUJwdDhwODFQeGt0VURXZEF3SE84bTU3cjlRYk9zK01TenlQdXNPL2VPSjc3NGRyMUlyQUI2VDl1WUJ5NTZhVGRRcWU3dkRTNWtrQWdrTnBRUkN0VlJkbUt3QVp0cUtrMEVEZ2RjYkFoemVqT3RPVVczRkJHRFczZi8zUzA1d25ZVVBPZGZ2ZDArMDdmQVJ0b21ZY25XSHNkS2M5RTg1ckwxaHRWdWdVaUswUWJEQzlLcElacklOOVBCNXpnRlVYc043VEF0byt1Q0ZpdjdzcXdDSnZVd3pwNVVZSzlmSDZnSGxiUkp5VWV2VkVWRlNpZmw1UDl1SENSK1pQdGV2V1VmUlZLQlA0d1M1YmZib0twK1Q4WUR4ZlI4aGV1VjNPY2JUc3VOaXZuSWZJbnp2cFpQUVRqdTFmcWp3YXRQeDlva1U3dnkwUStGY0U0d0xTNVJaWWZyMERNdG5PMVh0MDdNNHd3bGZNeThhN0ZES01zbVlhWU5rT1pGaUV5SDZ1b3VhM0NZcUxaTW55ZEZmTTY4VWR1bWwreWljdDhVVkV2SEFiVHZVaFhZYzM4OTdyNFFKdGd5a3JtaTB0djVOT25acjI0RzIwZWxaa3RPcDFnL2loYUwxMGRqSy9QZS8yd2lzYWQ3aU1jZnRoUVU2emFULzRHdERKWis5enlCZ2hJSlhrM2ZZV3EyaDJCRFdMSHVjbWx1SkRvTk9NRlBZNXhrMlByMXk0T05oUlU1aHV1RFJEbzlYcXgvTTlhcUdxWGNtTHRlWEwxOTNSamVZNE9zV28zbHR0Y01tS05sZHprNGdzdFkzbU1JWW1sWmJVeElWYjNZOFh5UkhXbTlwSlk4WHNlcmJiUTh5MkdXRjZHMXJXN3NPbVNwbTNpZEtaS09Qd09BQUQvLyt3Mk94SzBBd0FB
kind: Secret
metadata:
  creationTimestamp: "2026-12-30T01:22:16Z"
  labels:
    modifiedAt: "1798593736"
    name: plain
    owner: helm
    status: deployed
    version: "1"
  name: sh.helm.release.v1.plain.v1
  namespace: shop
  uid: 0065f4cb-2781-4577-99fb-57bc8baec965
type: helm.sh/release.v1
---
apiVersion: v1
data:
  release: SDRzSUFBQUFBQUFDLzVSVFhXK2pPQlQ5SytqdUswbUJOTjNHMGo2MDJRMmh6V2JVcGtNU2h0SElZUFBSWEd5RURTbXQ4dDlIME1tSE5FL3p3SWNQeCtlZXl6MytBRUVMRGdUS2lpZjVHMmRnUWk0U0NlUURrcnhTK2dmakpjcVdNeURnV003TndIWUdJK3ZGc29uakVQdDJPTEhIdDVQUnlCa0hZQUxTUDl6QU9ITGRVL3VGaXF1ODFMa1VRTUFUU2xORUk1WkYyWkhBQktXcHJoVVFPSlU0bUJCbnROS2QzWUpyeXFpbTNmdXZwdlk4QWhNYVhxbFBUWHRvRFMwd2daYTVmd0licDBmS002SjR3MFdualRMZUFSRTFvZ21hRnlWU3pSV1FiNmNDSi9DS0lnNWJXbURYUjI4Q3RwdjcwaS84Tm5hd2lWNWx5bDcvZTZRTzFzRy9NbjF5Sm5WUW9IaFp6L2JUd2tibXpuYmJ6WFAySlpXcDU0NnphUDMxeHB2cnY3M3BlQldzMzNDN1dlSmkxK05wc3JFZUEzZG1iVi9rb3plOWY2ZnVaTlRwODVGSzQvbERHWW5ud3B0NkdMZDN5UExqNWFXTDNWSnVOdy9XQWdPTXhiS01uT3QwZ1VFV3pYMk0yN0dJQ3grWmkzWFEzdFYrTVZOczdiOHZpbVVUdVJNN3ppK3htYzNjdEthT1AvYm0relRlK0ExelAzM3hrZExlbkpYTVRTKzFrYytmMiszcWZwSThTYjFZOWJ5VXVaTmd1N2FWTjcwKzczWDlPcGoydkgvZzhOMkVobUxkL2ZJUG9MWE91dWVPdDBCQVNNSDc2VXVVZFhVRVRFZ3J6blV1MGd1S2lqTmUwT01Za3h3N3ZXNXhNS0dnSWsrNDBrQmdNQmlFNGk5akplc3E1c1RZOCtqcTkrbUc0aHdkWWpSMktIYTVZTVNZU3BIazZmKzBETVV4aGlRVWh0SEZoQmpIc3hXSzB3ZVZ5YjBnUnZnWlNhUHplcjZGRUlyTDNOcG1uemRWMHJnTG5jcGtDWWVmQVFBQS8vOVVBRlB4dWdNQUFBPT0=
kind: Secret
metadata:
  creationTimestamp: "2026-12-30T01:22:20Z"
  labels:
    modifiedAt: "1798593740"
    name: prefixed
    owner: helm
    status: deployed
    version: "1"
  name: sh.helm.release.v1.prefixed.v1
  namespace: shop
  uid: 07629970-18a3-4e64-ac66-5d38bc967361
type: helm.sh/release.v1
---
apiVersion: v1
data:
  release: SDRzSUFBQUFBQUFDLzVSVDNXNnpSaEI5RlRTOXhmNEF4MmxacVJlSlcyTVMxMVhpRk51VXFscDIxMEE4N0NKMndTV1IzNzJDMUQ5U3I3NExmdVp3NW5DR09YeUNwS1VBQXJWQ0ZIeVVVbllBR3dxNVYwQStZVi9VMnZ6TlJZV3FFeHdJZUk1M1AzSzkwY1I1YzF6aWVXVGlqUDNwMUwvL3lYZjhHR3hBK3AwTlhLQXdBM1VvTkt1THloUktBb0ZRYWtNUkxhYktxaWVCRGRwUTAyZ2dvSnRLMUZwd3dlRmtBOHRwYlhyRHBUQ1VVMFA3Ky84bU80b1ViR2hGcmI5VTNiRXpkc0FHV2hYUkJXeTlBYW11aUJhdGtMMDJLbllBSWh0RUc0d29LNlJHYUNCL1hsNXdBYjlSeEhGSFMrd25HVXpBYnZ0WVJXWFVNUS9iOUYxbC9QM1haK3BoRS8raXNoZlBiK0lTNWR0bWZweVZMdkpnZnRodFgvUGZNNVdGd1RSUE4zL2Nod3Z6WXppYnJ1UE5QN2picm5CNUdQQnN2M1dlNDJEdTdON1Vjemg3L0tDQlArbjF4VVJuYlBGVXBmSzFER2Noc3U0QmVYRSt3bXg1V0tuZDlzbFpZb3hNcnFyVXU4dVdHT2ZwSWtMV1RTVXJJK1FCTm5IMzBFVGxYUE5OOUxFc1YyMGErQzRyYnJHNXk0T3NvVjQwRFJmSGpHMmpsZ2RmdnNSRW0zREJLeDVrdDlvb0ZxL2RidjNvNzErVVdhNEhYc1lEUDk1dFhCM083cTY5UWRURXM0SDNNNXorc3FHbDJQU2YvQk5vWS9MK2VoQWRFSkJLaW1IN0NsVlRud0Vic2xvSVU4anNocUpaTGtwNlh1Tyt3RjZ2TDA0MmxGUVdlNkVORUJpTlJvbjh3VnFycG1hQ1dFZVJmdnYvZGhONWpRNnhXamVSaDBKeVlzMlUzQmZaYjdSSzVEbUdKSkdXMWNlRVdEYy9XQ0l2ejNTdWpwSll5VmNxcmQ3dTlaUkFJbStqNjlwRDVIUkZXWjg3bmFzS1R2OEdBQUQvLzhyMlRHTENBd0FB
kind: Secret
metadata:
  creationTimestamp: "2026-12-30T01:22:32Z"
  labels:
    modifiedAt: "1798593752"
    name: rolled-back
    owner: helm
    status: superseded
    version: "1"
  name: sh.helm.release.v1.rolled-back.v1
  namespace: shop
  uid: 427e6652-9c5a-40cd-9bc7-ace5270137ec
type: helm.sh/release.v1
---
apiVersion: v1
data:
  release: SDRzSUFBQUFBQUFDLzZSVVhYUGlOaFQ5SzVyYkI1SWQ0N1ZOU0l0bk9wMkVGdU1OcGJOSmxnRHhUa1pJRjl1TExIa3NHVUoyK084ZG1SQm91MjBmOWdGc0haLzdvZnR4dm9La0JVSUlsUklDZVh0QjJRb2N5T1ZTUWZnVmxubWx6UlBIVXFndGNnZ2g4SUxMdGgrME85Njk1NGRCRUhZOHQ5ZnQ5aTUvNm5tOU9UZ2c2UDhaWExpWGdlOTNncUJqK1J3Rm1vYlpIRFNyOHRMa1NrSUluOHEwb2h4SmNwcGNBbVJKYzRFOGZIMFNvd2lya0Jva0ZXcFZWd3hEY29lc1FrTVNHQ3Z6ZFBVMHBnVW1RSEpOY3JtbUl1Y2hLZEJRVGcxMTdmMURFdTl4c3FhaXh2QnZoaUdoUktnTlZveHFKTGVEUHZIOW9FTjB2ZUNxb0xra1JhME5ZVXJxWEJ1aWxuc3lhZGhVbEJtVmRZRlZ6Z2pMYUVXWndVbzdwTlZ1RVZXUmx0dHlDSlY4NzBNYldwbm1pSktUVFc0eVF1Vy8rQ0JuNktZdWFlRXpMVXFCTGxORnl5RVZwdmhNYW8yY0xGVkZtbHRSVzFCNys5WWpiYjk0N2Q3bnM4ZjI2OXU3QTNUK3kxbVN1UDlKT0gvWE9nY0h0S0dtMWhEQ3ZnR3djOEFtWmV6QUhNcHEzMThuYTRNTGNHQ05sZDYzMVhjOTF3TUhhSmxQM3NCMTBDRGxFZEc0Um1sOUM4VldFTXBhQ0FjTUZxV2dCaldFajI4QjNzRDNWQWgzU3d0aFI2bEpBbWJUNjNKU1RMWXNFT3ZGRjVYeUw3L2QwRURVODE5VitqSG8xZk5DeVB1SHdhWmYrSUpIZzlWc2VwdjlrYW8wanJyWjR1SFRaVHcwUDhiOTd0Mzg0Vm5NcG1NeFdqVjR1cHg2Ti9ObzRNM3UxVTNjdjM2aFVhOWovV05IcDJ6NG9WekkyeUx1eDRKdHJ3VFBENzg0SGEzR2FqYjk0STNFWERBNUxoZkJSVG9TODJ3eG5BaTI3VXBXVEFTUFJEM2ZYdFdUWXFENXcrUmxWSXpYaTZqbnMvd1VHL2c4U21zYVRMcnhjSk95NldUTm8zMWUyTkVtSHZLU1IrbXBiNEhEMiszczdycTMvS2pNNks3aHBUenF6V2NQdm83N0YwZmJhRkxQK3czdlo5aDlkcUJaQ20xYlNtdVQyZWNLdHhDQ1ZCS2I3aXVoNnVvQU9KQldpQ2FYNlFsRnN3d0xlbWpqTWhmV256MDA1bktacDlZdFBwdXFHWjIvem9ZUERxeHlhVVZpdjlqZ2ZHdlFqaXNMdTkzT2dZTEtmSW5hUUFqdGRqdVJQNUM3VjNuWTRPTDlQNmNta2Nld0lWbjdpYlJCRDJLU3lFUElNSkdFN0dYalJDWGtkOFhvTnpYNG5aYmZESE9xZi9MdG04N1VSbHF0YWphSzJGSWYveEpJNU9uYUJVNVRKbDFTWm11bE0xWEM3czhBQUFELy84Vy9TN3IrQlFBQQ==
kind: Secret
metadata:
  creationTimestamp: "2026-12-30T01:22:38Z"
  labels:
    modifiedAt: "1798593752"
    name: rolled-back
    owner: helm
    status: failed
    version: "2"
  name: sh.helm.release.v1.rolled-back.v2
  namespace: shop
  uid: 9d515d3e-19df-4fb0-8bfc-2b3162376b2d
type: helm.sh/release.v1
---
apiVersion: v1
data:
  release: SDRzSUFBQUFBQUFDLzRSVFhXK3JSaEQ5SzJqNmluMEJYenRtcFQ0a2JvMUpYRmV4VTJ4VHFtcGgxMEE4N0NKMndTV1IvM3NGcVQra1B0d0hQdVp3NW5DR09YeUNvQVVIQXBWRTVHd1EwK1FJSnVUaUlJRjh3aUd2bFA2YjhSSmx5eGtRY0N4bk1yQ2R3Y2g2czJ6aU9HUmtEZDN4MkoxTVhjc053UVNrUDJxWURoK3M2Y2kySitOcDE4QTRjdDFUKzBJbFZWN3FYQW9nc0phSW5TRkRTOE1HRTVTbXVsWkE0S3AvTmlISmFLVTdyd1hYbEZGTnUvdi9oanJ4R0V4b2VLVytCTzJoTmJUQUJGcm13UlZzbkI0cGI0amlEUmVkTnNya0NFVFVpQ1pvWHBSSU5WZEEvcnkrNEFwK280akRsaGJZRGRHYmdQM3VxUXlLb0UwY2JPSjNtYkwzWDErb2czWDRpMHhmSGJjT0N4UnYyL2xwVnRqSXZQbHh2MXRudjZjeTliMXhGbS8vbVBnTC9lRFB4cHR3K3cvdWR5dGNIbnM4UGV5c2w5Q2JXL3MzK2VMUG5qNm81NDQ2ZlQ1U2FiSjRMbU94THZ5WmowbjdpQ3kvSEg2NlBLN2tmdmRzTFRIRVJLeksyUG1lTGpITTRrV0FTVHNXU1JFZzg3QU8yOGM2S09hS2JZT1BaYkZxWXMrMWsvd2VtOXZNUzJ2cUJHTi9jVXFUWGRBdzc4c1hIeW50TDFqSnZQUmVHL2xpM2U0M1QrN2hWZXJscHVlbHpIUEQvZFpXL3V6N3JkY0w2bkRXODM2RzgxOG1OQlRyN3BOL0FxMTExbDJQdkFVQ1FncmViMStpcktzTFlFSmFjYTV6a2Q1UlZKTHhnbDdXZU1peDArdUtzd2tGRmZtQkt3MEVCb05CSkg0eU5yS3VFazZNRTQrLy9YKzdrYmhGaHhpTkhZbGpMaGd4WmxJYzh2UTNXa2JpRWtNU0NjUG9Za0tNdTM4ckV0ZG5LcE1uUVl6b0s1VkdaL2QyaWlBUzk5RWRtWDNrVkVtVExuY3FreVdjL3cwQUFQLy9RUS9tdHIwREFBQT0=
kind: Secret
metadata:
  creationTimestamp: "2026-12-30T01:22:38Z"
  labels:
    modifiedAt: "1798593759"
    name: rolled-back
    owner: helm
    status: deployed
    version: "3"
  name: sh.helm.release.v1.rolled-back.v3
  namespace: shop
  uid: 18d45d03-b1ae-46cf-9fb2-db73af3dcafc
type: helm.sh/release.v1
---
apiVersion: v1
data:
  release: SDRzSUFBQUFBQUFDLzVSVFhXK0ROaFQ5SytqdWxhUkFrbmF4dEljMld3aHRscWxOUnhMR05CbmJBWnFMamJBaG8xWC8rd1JWUHJZKzdRSEJQVHIzM0dQdThRZElXZ2dnY0JRSjJKREx2UUx5QWZ1ODB1WXZMa3BVcmVCQXdITzgyNEhyRFViT3ErTVN6eU5qYitqY3VUL2VPZVBSTkFJYmtQN1BCaTVRbUo3YUY1cFZlV2x5SllGQUlMV2hpQlpUUmRtUndBWnRxS2sxRU5CMUtTb3R1T0R3YVFQTGFHVTZ3NFV3bEZORHUrOS9uYWdSbGY1U2RZZk8wQUViYUptSFo3RHhlcVM4SUZvMFFuYmFxTmdCaUt3UmJUQ2lLSkVhb1lIOGNSNXdCbThvNHJDbEJYWW42VTNBYnZ0UWhrWFlNZytiNUUybC9PMlhKK3BoSGYyczBtZHZXa2NGeXRmTi9EZ3JYT1QrL0xEYnZtUy9wU29OL0VtV2JINi9EUmJtTHBoTjF0SG1iOXh0VjdnODlIaTYzenBQa1Q5M2RxL3FLWmc5dkZOL091cjB4VWluYlBGWUp2S2xDR1lCc3ZZZWVYNTZnblI1V0tuZDl0RlpZb1JNcnNyRUc2ZExqTEprRVNKcko1SVZJWElmNjZpOXI4TmlydmttZkY4V3F5YnhweTdMcjdHNXkvMjBwbDQ0Q1JiSGxHM0RodnRmdnNSSW0yREJTKzZuMTlvb0ZpL3RidjB3M1Q4cnMxejN2SlQ3MDJpM2NYVXdHMTk2L2JDT1pqM3ZKL2o4MDRhR1l0Mzk4ZytndGNtNjkwRzBRRUFxS2ZydEsxUjFkUUpzU0NzaFRDN1RLNHBtbVNqb2FZMzdIRHU5cnVqYjVUNVB2OHZyRWF1RUdYVEY5WkFFNi84TXlRU2k2amdGbGZsZWFBTUVCb05CTEgrdzFxcXVtQ0RXVVNRMzMzTVN5MHNJaWRXNHNUemtraE5yMWp2NmxaYXhQQVdheE5LeXVzRDFXckU4WXpwVFIwbXMrQ3ZYVnUvRjZqeGFGLzh4eFBMNkRyaDJuMTFkVXRZRldHZXFoTTkvQWdBQS8vK0hyQjhCQXdRQUFBPT0=
kind: Secret
metadata:
  creationTimestamp: "2026-12-30T01:22:43Z"
  labels:
    modifiedAt: "1798593763"
    name: web
    owner: helm
    status: superseded
    version: "1"
  name: sh.helm.release.v1.web.v1
  namespace: shop
  uid: e87c29f8-5c1a-4aaa-9cfa-3ddd6783efc6
type: helm.sh/release.v1
---
apiVersion: v1
data:
  release: SDRzSUFBQUFBQUFDLzRSVFgyKzdOaFQ5S3VqdWxhUkFrbVpZMmtPYkxZUTJ5OVNtSlFsam1venRHQnBqSTJ6SWFOWHZQa0dWUDFzZmZnOEk3dEc1NXg1emp6OUE0b0lCZ2lOTHdZWmM3aFdnRDlqbmxUWi9VMVlLMVRJS0NEekh1eDI0M21Ea3ZEZ3U4ancwOW9iTzFQMTU2b3hIZmd3MkNQeWpoc253ZHVyNnZ1dDRmUU5sZ3BtZTJoZWFWSGxwY2lVQndXdkpLMHlaUlZSUmRpU3dRUnRzYWcwSXppTStiU0Facmt4bnQyQUdVMnh3OS8yZjh6U3MwbCthN3RBZE9tQURMdlBvRERaZWo1UVhSTE9HeVU1YktISUFKR3NoYkRDc0tBVTJUQVA2OHp6Z0RONWdJWVl0TGtSM2p0NEU3TGIzWlZSRUxmRkVrNzRwVHQ5K2U4U2VxT05mRlgveS9Eb3VoSHpaekkrendoVTBtQjkyMitmc0Q2NTRHRXl5ZFBONkd5N01OSnhOMXZIbUg3SGJyc1R5ME9OOHYzVWU0MkR1N0Y3VVl6aTdmOGVCUCtyMDJVaHpzbmdvVS9sY2hMTlFrUFpPMFB6MGhIeDVXS25kOXNGWmlsZ1F1U3BUYjh5WElzN1NSU1JJTzVHa2lBUU5SQjIzZDNWVXpEWGRSTy9MWXRXa2dlK1MvQnFidXpUZ05mYWlTYmc0Y3JLTkdocDgrV0lqYmNJRkxXbkFyN1VGV3p5M3UvVzl2MzlTWnJudWVad0dmcnpidURxY2pTKzlRVlRIczU3M0MzeitaVU9EUmQzOThnL0F0Y202OTRHMWdFQXF5ZnJ0SzZIcTZnVFl3Q3ZHVEM3NUZVV1RqQlg0dE1aOUxqcTlydWpiNVQ3bjMrWDFpRlRNRExyaWVrZ3E2djhOeVpnUXF1TVVXT1o3cGcwZ0dBd0dpZnpKV3F1NklneFpSNWJlZk05SklpOGhSRmJqSnZLUVM0cXNXZS9vZDF3bThoUm9sRWpMNmdMWGF5WHlqT2xNSFNXeWtxOWNXNzBYcS9Ob1hmd25rTWpyTytEWmZYWjFpVWtYWUoycEVqNy9EUUFBLy8rVEZOd2xBUVFBQUE9PQ==
kind: Secret
metadata:
  creationTimestamp: "2026-12-30T01:22:48Z"
  labels:
    modifiedAt: "1798593763"
    name: web
    owner: helm
    status: deployed
    version: "2"
  name: sh.helm.release.v1.web.v2
  namespace: shop
  uid: b56083c4-aad2-448d-a2e0-66f65b4a3636
type: helm.sh/release.v1
---
apiVersion: v1
data:
  apiKey: czNjcmV0LWtleQ==
  chartPassword: b3Blbi1zZXNhbWU=
  chartUser: cmVhZGVy
kind: Secret
metadata:
  creationTimestamp: "2026-12-30T01:22:40Z"
  name: web-secrets
  namespace: shop
  uid: 74841db3-5bb5-4da0-a5f2-bc555248200a
type: Opaque
---
apiVersion: v1
data:
  shown: 1.0.0 none red none
kind: ConfigMap
metadata:
  annotations:
    meta.helm.sh/release-name: adopted
    meta.helm.sh/release-namespace: shop
  creationTimestamp: "2026-12-30T01:22:26Z"
  labels:
    app.kubernetes.io/managed-by: Helm
  name: adopted
  namespace: shop
  uid: 282bdf0a-55e2-4640-b827-c45407f64abe
---
apiVersion: v1
data:
  shown: 1.0.0 none red none
kind: ConfigMap
metadata:
  annotations:
    meta.helm.sh/release-name: oci
    meta.helm.sh/release-namespace: shop
  creationTimestamp: "2026-12-30T01:22:23Z"
  labels:
    app.kubernetes.io/managed-by: Helm
  name: oci
  namespace: shop
  uid: f734ddac-12a7-4dbd-bdb0-a2f40c85191d
---
apiVersion: v1
data:
  shown: 1.0.0 none none none
kind: ConfigMap
metadata:
  annotations:
    meta.helm.sh/release-name: plain
    meta.helm.sh/release-namespace: shop
  creationTimestamp: "2026-12-30T01:22:16Z"
  labels:
    app.kubernetes.io/managed-by: Helm
  name: plain
  namespace: shop
  uid: 93abeea1-22ed-4474-b9be-b7c0e48c5bbd
---
apiVersion: v1
data:
  shown: 1.0.0 none none none
kind: ConfigMap
metadata:
  annotations:
    meta.helm.sh/release-name: prefixed
    meta.helm.sh/release-namespace: shop
  creationTimestamp: "2026-12-30T01:22:20Z"
  labels:
    app.kubernetes.io/managed-by: Helm
  name: prefixed
  namespace: shop
  uid: c17387b7-17d2-4ed3-8dff-7cf1f9069492
---
apiVersion: v1
data:
  shown: 1.0.0 none none none
kind: ConfigMap
metadata:
  annotations:
    meta.helm.sh/release-name: rolled-back
    meta.helm.sh/release-namespace: shop
  creationTimestamp: "2026-12-30T01:22:32Z"
  labels:
    app.kubernetes.io/managed-by: Helm
  name: rolled-back
  namespace: shop
  uid: 8441cd31-2f35-408f-9b93-a30497c4db44
---
apiVersion: v1
data:
  shown: 1.1.0 hello blue s3cret-key
kind: ConfigMap
metadata:
  annotations:
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: shop
  creationTimestamp: "2026-12-30T01:22:43Z"
  labels:
    app.kubernetes.io/managed-by: Helm
  name: web
  namespace: shop
  uid: f16fa87d-47b1-4ae1-aaea-0f2b37698114
---
apiVersion: v1
data:
  values.yaml: |
    greeting: hello
    colour: grey
kind: ConfigMap
metadata:
  creationTimestamp: "2026-12-30T01:22:40Z"
  name: web-defaults
  namespace: shop
  uid: 00df6b2f-bb65-4116-b2bc-d7454c634d06
---
apiVersion: helm.pontoon.dev/v1alpha1
kind: HelmRelease
metadata:
  annotations:
    pontoon.dev/identity: '{"version":1,"identity":{"type":"helm_release","ref":"shop-deployer/shop/adopted","import":"shop/adopted","values":{"cluster":"shop-deployer","name":"adopted","namespace":"shop"}},"providerConfig":"shop-deployer","claimed":"2026-12-30T01:22:29.351891Z"}'
  creationTimestamp: "2026-12-30T01:22:28Z"
  finalizers:
  - cnrm.cloud.google.com/finalizer
  generation: 1
  name: adopted
  namespace: shop
  uid: 8937b714-e704-4900-81b9-53391b7e3dc3
spec:
  chart: web
  repository: https://127.0.0.1:44461/stable
  repositoryPassword:
    value: open-sesame
  repositoryUsername:
    value: reader
  version: 1.0.0
status:
  appVersion: seven
  chartVersion: 1.0.0
  conditions:
  - lastTransitionTime: "2026-12-30T01:22:29Z"
    message: The resource is up to date
    reason: UpToDate
    status: "True"
    type: Ready
  externalRef: shop-deployer/shop/adopted
  observedGeneration: 1
  pontoon:
    claimed: "2026-12-30T01:22:29.351891Z"
    exists: true
    identity:
      import: shop/adopted
      ref: shop-deployer/shop/adopted
      type: helm_release
      values:
        cluster: shop-deployer
        name: adopted
        namespace: shop
    inputs: 59b9cae3d429111a3c15
    memory:
      fields:
      - spec.chart
      - spec.repository
      - spec.version
      sent:
        spec.repository: 6755f3:7764e882a4fde458795e
    meta: 8328807b4eb6fed
    providerConfig: shop-deployer
    version: 1
  releaseStatus: deployed
  revision: 1
---
apiVersion: helm.pontoon.dev/v1alpha1
kind: HelmRelease
metadata:
  annotations:
    pontoon.dev/identity: '{"version":1,"identity":{"type":"helm_release","ref":"shop-deployer/shop/oci","import":"shop/oci","values":{"cluster":"shop-deployer","name":"oci","namespace":"shop"}},"providerConfig":"shop-deployer","claimed":"2026-12-30T01:22:21.439013Z"}'
  creationTimestamp: "2026-12-30T01:22:20Z"
  finalizers:
  - cnrm.cloud.google.com/finalizer
  generation: 1
  name: oci
  namespace: shop
  uid: 27b328d9-8f66-4d33-abbb-f1f45e36c831
spec:
  chart: web
  repository: oci://127.0.0.1:44461/charts
  repositoryPassword:
    value: open-sesame
  repositoryUsername:
    value: reader
  values:
    colour: red
  version: 1.0.0
status:
  appVersion: seven
  chartVersion: 1.0.0
  conditions:
  - lastTransitionTime: "2026-12-30T01:22:23Z"
    message: The resource is up to date
    reason: UpToDate
    status: "True"
    type: Ready
  externalRef: shop-deployer/shop/oci
  observedGeneration: 1
  pontoon:
    claimed: "2026-12-30T01:22:21.439013Z"
    exists: true
    identity:
      import: shop/oci
      ref: shop-deployer/shop/oci
      type: helm_release
      values:
        cluster: shop-deployer
        name: oci
        namespace: shop
    inputs: 8006e7a674d5519ffbdb
    memory:
      fields:
      - spec.chart
      - spec.repository
      - spec.values
      - spec.version
      sent:
        spec.repository: 6755f3:3ae694385f8245e6f1dc
    meta: 8328807b4eb6fed
    providerConfig: shop-deployer
    version: 1
  releaseStatus: deployed
  revision: 1
---
apiVersion: helm.pontoon.dev/v1alpha1
kind: HelmRelease
metadata:
  annotations:
    pontoon.dev/identity: '{"version":1,"identity":{"type":"helm_release","ref":"shop-deployer/shop/plain","import":"shop/plain","values":{"cluster":"shop-deployer","name":"plain","namespace":"shop"}},"providerConfig":"shop-deployer","claimed":"2026-12-30T01:22:14.671158Z"}'
  creationTimestamp: "2026-12-30T01:22:10Z"
  finalizers:
  - cnrm.cloud.google.com/finalizer
  generation: 1
  name: plain
  namespace: shop
  uid: b96c1189-6aa4-4fd5-8f14-e36f8ffdeb83
spec:
  chart: web
  repository: https://127.0.0.1:44461/stable
  repositoryPassword:
    value: open-sesame
  repositoryUsername:
    value: reader
  version: 1.0.0
status:
  appVersion: seven
  chartVersion: 1.0.0
  conditions:
  - lastTransitionTime: "2026-12-30T01:22:17Z"
    message: The resource is up to date
    reason: UpToDate
    status: "True"
    type: Ready
  externalRef: shop-deployer/shop/plain
  observedGeneration: 1
  pontoon:
    claimed: "2026-12-30T01:22:14.671158Z"
    exists: true
    identity:
      import: shop/plain
      ref: shop-deployer/shop/plain
      type: helm_release
      values:
        cluster: shop-deployer
        name: plain
        namespace: shop
    inputs: 7eac6023cc9035b08f29
    memory:
      fields:
      - spec.chart
      - spec.repository
      - spec.version
      sent:
        spec.repository: 6755f3:7764e882a4fde458795e
    meta: 8328807b4eb6fed
    providerConfig: shop-deployer
    version: 1
  releaseStatus: deployed
  revision: 1
---
apiVersion: helm.pontoon.dev/v1alpha1
kind: HelmRelease
metadata:
  annotations:
    pontoon.dev/identity: '{"version":1,"identity":{"type":"helm_release","ref":"shop-deployer/shop/prefixed","import":"shop/prefixed","values":{"cluster":"shop-deployer","name":"prefixed","namespace":"shop"}},"providerConfig":"shop-deployer","claimed":"2026-12-30T01:22:18.107035Z"}'
  creationTimestamp: "2026-12-30T01:22:17Z"
  finalizers:
  - cnrm.cloud.google.com/finalizer
  generation: 1
  name: prefixed
  namespace: shop
  uid: fe2bd8eb-aa2a-43e3-8385-123acd45e6ac
spec:
  chart: web
  repository: https://127.0.0.1:44461/stable
  repositoryPassword:
    value: open-sesame
  repositoryUsername:
    value: reader
  version: v1.0.0
status:
  appVersion: seven
  chartVersion: 1.0.0
  conditions:
  - lastTransitionTime: "2026-12-30T01:22:20Z"
    message: The resource is up to date
    reason: UpToDate
    status: "True"
    type: Ready
  externalRef: shop-deployer/shop/prefixed
  observedGeneration: 1
  pontoon:
    claimed: "2026-12-30T01:22:18.107035Z"
    exists: true
    identity:
      import: shop/prefixed
      ref: shop-deployer/shop/prefixed
      type: helm_release
      values:
        cluster: shop-deployer
        name: prefixed
        namespace: shop
    inputs: 3fdafda845027e188415
    memory:
      fields:
      - spec.chart
      - spec.repository
      - spec.version
      sent:
        spec.repository: 6755f3:7764e882a4fde458795e
    meta: 8328807b4eb6fed
    providerConfig: shop-deployer
    version: 1
  releaseStatus: deployed
  revision: 1
---
apiVersion: helm.pontoon.dev/v1alpha1
kind: HelmRelease
metadata:
  annotations:
    pontoon.dev/identity: '{"version":1,"identity":{"type":"helm_release","ref":"shop-deployer/shop/rolled-back","import":"shop/rolled-back","values":{"cluster":"shop-deployer","name":"rolled-back","namespace":"shop"}},"providerConfig":"shop-deployer","claimed":"2026-12-30T01:22:30.284019Z"}'
  creationTimestamp: "2026-12-30T01:22:29Z"
  finalizers:
  - cnrm.cloud.google.com/finalizer
  generation: 3
  name: rolled-back
  namespace: shop
  uid: 32f959be-0600-4754-93cf-2a5f74897e13
spec:
  chart: web
  repository: https://127.0.0.1:44461/stable
  repositoryPassword:
    value: open-sesame
  repositoryUsername:
    value: reader
  version: 1.0.0
status:
  appVersion: seven
  chartVersion: 1.0.0
  conditions:
  - lastTransitionTime: "2026-12-30T01:22:40Z"
    message: The resource is up to date
    reason: UpToDate
    status: "True"
    type: Ready
  externalRef: shop-deployer/shop/rolled-back
  observedGeneration: 3
  pontoon:
    claimed: "2026-12-30T01:22:30.284019Z"
    exists: true
    identity:
      import: shop/rolled-back
      ref: shop-deployer/shop/rolled-back
      type: helm_release
      values:
        cluster: shop-deployer
        name: rolled-back
        namespace: shop
    inputs: 8679d36deed47eb60dfe
    memory:
      fields:
      - spec.chart
      - spec.repository
      - spec.version
      sent:
        spec.repository: 6755f3:7764e882a4fde458795e
    meta: 8328807b4eb6fed
    providerConfig: shop-deployer
    version: 1
  releaseStatus: deployed
  revision: 3
---
apiVersion: helm.pontoon.dev/v1alpha1
kind: HelmRelease
metadata:
  annotations:
    pontoon.dev/identity: '{"version":1,"identity":{"type":"helm_release","ref":"shop-deployer/shop/web","import":"shop/web","values":{"cluster":"shop-deployer","name":"web","namespace":"shop"}},"providerConfig":"shop-deployer","claimed":"2026-12-30T01:22:41.402941Z"}'
  creationTimestamp: "2026-12-30T01:22:40Z"
  finalizers:
  - cnrm.cloud.google.com/finalizer
  generation: 2
  name: web
  namespace: shop
  uid: 40f161f4-26db-4685-838a-700aaff45c10
spec:
  chart: web
  repository: https://127.0.0.1:44461/stable
  repositoryPassword:
    valueFrom:
      secretKeyRef:
        key: chartPassword
        name: web-secrets
  repositoryUsername:
    valueFrom:
      secretKeyRef:
        key: chartUser
        name: web-secrets
  values:
    colour: blue
  valuesFrom:
  - configMapKeyRef:
      key: values.yaml
      name: web-defaults
  - configMapKeyRef:
      key: values.yaml
      name: web-overrides
    optional: true
  - secretKeyRef:
      key: apiKey
      name: web-secrets
    targetPath: auth.key
  version: 1.1.0
status:
  appVersion: seven
  chartVersion: 1.1.0
  conditions:
  - lastTransitionTime: "2026-12-30T01:22:49Z"
    message: The resource is up to date
    reason: UpToDate
    status: "True"
    type: Ready
  externalRef: shop-deployer/shop/web
  observedGeneration: 2
  pontoon:
    claimed: "2026-12-30T01:22:41.402941Z"
    exists: true
    identity:
      import: shop/web
      ref: shop-deployer/shop/web
      type: helm_release
      values:
        cluster: shop-deployer
        name: web
        namespace: shop
    inputs: a2fde41e18a99dff0f87
    memory:
      fields:
      - spec.chart
      - spec.repository
      - spec.values
      - spec.version
      sent:
        spec.repository: 6755f3:7764e882a4fde458795e
    meta: 8328807b4eb6fed
    providerConfig: shop-deployer
    version: 1
  releaseStatus: deployed
  revision: 2
