#!/bin/sh
# Usage: slurm.sh KERNELBOOK
# Grades a class with the shipped batch script, on a one-node Slurm of its own, and compares the
# result with that of a plain run. The daemons listen on loopback alone, and end with the test.
set -eu

PATH=$PATH:/usr/sbin
KERNELBOOK=$(realpath "$1")
tree=$PWD
host=$(uname -n)
shards=3

skip() {
    echo "skipped: $1"
    echo "0 passed, 0 failed, 1 skipped"
    exit 0
}

fail() {
    tail -n 20 ./*.log >&2 || true
    echo "slurm: $1" >&2
    echo "0 passed, 1 failed"
    exit 1
}

# within SECONDS COMMAND...
within() {
    tries=$(($1 * 2))
    shift
    until "$@"; do
        [ $((tries -= 1)) -gt 0 ] || return 1
        sleep 0.5
    done
}

# The addresses, in hexadecimal, on which something listens at a port.
listeners() {
    cat /proc/net/tcp /proc/net/tcp6 2>/dev/null |
        awk -v port="$(printf %04X "$1")" '$4 == "0A" && split($2, a, ":") && a[2] == port { print a[1] }'
}

# Slurm binds to the address of the host's name.
case $(getent ahostsv4 "$host") in
127.*) ;;
*) skip "$host is not a loopback address here, so Slurm would listen on the network" ;;
esac

dir=$(mktemp -d)
daemons=
stop() {
    [ -z "${job:-}" ] || scancel "$job" 2>/dev/null || true
    # shellcheck disable=SC2086 # one word for each
    [ -z "$daemons" ] || kill $daemons 2>/dev/null || true
    wait
    rm -rf "$dir"
}
trap stop EXIT
trap 'exit 1' INT TERM
chmod 755 "$dir"
cd "$dir"

port=$((20000 + $$ % 5000 * 2))
while [ -n "$(listeners $port)$(listeners $((port + 1)))" ]; do
    port=$((port + 2))
done

export KERNELBOOK SLURM_CONF="$dir/slurm.conf" KB_CACHE_DIR="$dir/cache"
cat >slurm.conf <<END
ClusterName=test
SlurmctldHost=localhost
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$dir/munge.socket
StateSaveLocation=$dir/state
SlurmdSpoolDir=$dir/spool
SlurmctldPidFile=$dir/slurmctld.pid
SlurmdPidFile=$dir/slurmd.pid
MailProg=/bin/true
MpiDefault=none
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0
NodeName=localhost NodeAddr=127.0.0.1 CPUs=4
PartitionName=test Nodes=localhost Default=YES State=UP
END
mkdir state spool
mungekey --create --keyfile=munge.key
munged --foreground --force --socket="$dir/munge.socket" --key-file="$dir/munge.key" \
    --pid-file="$dir/munged.pid" --seed-file="$dir/munged.seed" >munged.log 2>&1 &
daemons=$!
within 60 test -S munge.socket || fail "munged did not start"
slurmctld -D >slurmctld.log 2>&1 &
daemons="$! $daemons"
slurmd -D -N localhost >slurmd.log 2>&1 &
daemons="$! $daemons"

is_idle() {
    [ "$(sinfo -h -o %T 2>/dev/null)" = idle ]
}
within 120 is_idle || fail "the node did not come up"
for address in $(listeners $port) $(listeners $((port + 1))); do
    case $address in ??????7F) ;; *) fail "a daemon listens beyond loopback, on $address" ;; esac
done

mkdir "the download"
echo "Student,ID,SIS Login ID,Section,add (1)" >export.csv
id=4100
for answer in add.cl add.cu mistakes/no-guard.cl mistakes/accumulates.cu others/four-at-a-time.cu \
    mistakes/last-element.cu mistakes/local-id.cl; do
    id=$((id + 1))
    cp "$tree/solutions/03-add/add/$answer" "the download/student${id}_${id}_9${id}_add.${answer##*.}"
    echo "Student $id,$id,s$id,A," >>export.csv
done
set -- "the download" --only add --gradebook export.csv

job=$(sbatch --parsable --array=0-$((shards - 1)) "$tree/grader/class/slurm-array.sh" \
    $shards "$@" --out sharded)
is_done() {
    [ -z "$(squeue -h)" ]
}
within 600 is_done || fail "the array did not finish"
[ "$(scontrol show job "$job" | grep -c JobState=COMPLETED)" -eq $shards ] || fail "a task failed"
[ "$(cat kernelbook-class-*.log | awk '/checks? to run/ { sum += $1 } END { print sum }')" = 7 ] ||
    fail "the shards did not run each check once"

"$KERNELBOOK" class "$@" --out whole --seed "$(cat sharded/seed)" >whole.log 2>&1 ||
    fail "the plain run failed"
grep -q '^Student 4101,4101,s4101,A,10$' whole/gradebook.csv || fail "a right answer did not pass"
for output in grades.csv gradebook.csv overview.html feedback sources; do
    diff -r "whole/$output" "sharded/$output" || fail "the shards' $output differs"
done
echo "$shards shards under $(sinfo --version) gave the grades of a plain run"
echo "1 passed, 0 failed"
