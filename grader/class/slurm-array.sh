#!/bin/sh
#SBATCH --job-name=kernelbook-class
#SBATCH --cpus-per-task=2
#SBATCH --time=01:00:00
#SBATCH --output=kernelbook-class-%A-%a.log
#
# Grades a class as a Slurm job array. The first argument is the number of shards, and the rest
# are those of `kernelbook class`:
#
#   sbatch --array=0-7 slurm-array.sh 8 submissions.zip --out lab1 --gradebook export.csv
#
# Every node must see the download and the --out folder. The last task to end writes the grades.
# To repeat tasks 3 and 5, give --array=3,5 and still 8: nothing that is done is graded again.
# KERNELBOOK is the command's path, if it is not on PATH.
set -eu

if [ $# -lt 2 ] || [ -z "${SLURM_ARRAY_TASK_ID:-}" ]; then
    echo "usage: sbatch --array=0-7 slurm-array.sh 8 DOWNLOAD --out DIR [FLAG...]" >&2
    exit 2
fi
shards=$1
shift

# Unless Slurm binds tasks to cores, the command would see all of the node's.
exec "${KERNELBOOK:-kernelbook}" class --jobs "${SLURM_CPUS_PER_TASK:-1}" "$@" \
    --shard "$SLURM_ARRAY_TASK_ID/$shards"
