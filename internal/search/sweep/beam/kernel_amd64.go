//go:build !purego

package beam

import "golang.org/x/sys/cpu"

func init() {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasPOPCNT {
		return
	}
	runnable = append(runnable, kernels{
		name: "avx2",
		even: kernel{expandEvenAVX2, inheritEvenAVX2, copyForksAVX2, commitEvenAVX2},
		odd:  kernel{expandOddAVX2, inheritOddAVX2, copyForksAVX2, commitOddAVX2},
		sift: siftAVX2,
	})
}

func expandEvenAVX2(k *lanes)
func expandOddAVX2(k *lanes)
func inheritEvenAVX2(k *lanes)
func inheritOddAVX2(k *lanes)
func copyForksAVX2(k *lanes)
func commitEvenAVX2(k *lanes)
func commitOddAVX2(k *lanes)
func siftAVX2(k *lanes, meetings *list)
