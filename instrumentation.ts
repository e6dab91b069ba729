export async function register(): Promise<void> {
  if (process.env.NEXT_RUNTIME === 'nodejs') {
    const { runJobsForever } = await import('@/lib/jobs/job-runner')
    void runJobsForever()
  }
}
