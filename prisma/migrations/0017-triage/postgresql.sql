-- CreateTable
CREATE TABLE "TriageItem" (
    "issueId" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "chance" INTEGER NOT NULL,
    "isDuplicate" BOOLEAN NOT NULL,
    "error" TEXT,
    "dismissedAt" TIMESTAMP(3),
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "TriageItem_pkey" PRIMARY KEY ("issueId")
);

-- CreateTable
CREATE TABLE "TriageRule" (
    "projectId" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "labels" JSONB NOT NULL,
    "types" JSONB NOT NULL,
    "leastChance" INTEGER NOT NULL,
    "allowsPublic" BOOLEAN NOT NULL,
    "since" TIMESTAMP(3) NOT NULL,
    "actorName" TEXT NOT NULL,

    CONSTRAINT "TriageRule_pkey" PRIMARY KEY ("projectId","action")
);

-- CreateIndex
CREATE INDEX "TriageItem_projectId_dismissedAt_chance_idx" ON "TriageItem"("projectId", "dismissedAt", "chance");

-- AddForeignKey
ALTER TABLE "TriageItem" ADD CONSTRAINT "TriageItem_issueId_fkey" FOREIGN KEY ("issueId") REFERENCES "Issue"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TriageItem" ADD CONSTRAINT "TriageItem_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TriageRule" ADD CONSTRAINT "TriageRule_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;
